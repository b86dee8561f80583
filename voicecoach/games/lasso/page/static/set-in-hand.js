// A colour set, while its cards are being shared out. The host judges the play once it is whole.

export const BISCUIT = "pink";

export class SetInHand {
  /** It is forgotten when the hand to play changes. */
  static of(table, hand) {
    const key = JSON.stringify(hand ?? null);
    if (table.local.set?.key !== key) table.local.set = new SetInHand(table, hand?.cards ?? [], key);
    return table.local.set;
  }

  constructor(table, cards, key) {
    Object.assign(this, { table, cards, key, held: null, used: [] });
  }

  /** Biscuits go along with any colour, so the first other card decides it. */
  get colour() {
    return this.used.find((card) => card.colour !== BISCUIT)?.colour;
  }

  get isWhole() {
    return this.used.length > 0 && this.left(this.colour ?? BISCUIT) === 0;
  }

  left(colour) {
    return this.cards.filter((card) => card === colour).length - this.used.filter((card) => card.colour === colour).length;
  }

  mayHold(colour) {
    return this.left(colour) > 0 && (colour === BISCUIT || colour === (this.colour ?? colour));
  }

  hold(colour) {
    this.held = colour;
    this.table.redraw();
  }

  whereIs(coach) {
    return this.used.findLast((card) => card.coach === coach)?.place;
  }

  givenTo(place) {
    return this.used.filter((card) => card.place === place && !card.coach).map((card) => card.colour);
  }

  use(count, place, coach = null) {
    this.used.push(...Array(count).fill({ colour: this.held, place, coach }));
    if (!this.cards.some((card) => this.mayHold(card))) return this.send();
    this.hold(this.left(this.held) ? this.held : null);
  }

  send() {
    this.table.send({ cards: this.used });
    this.startAgain();
  }

  startAgain() {
    this.used = [];
    this.hold(null);
  }
}
