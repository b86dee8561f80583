// A colour set, while its cards are being shared out. The host judges the play once it is whole.

export const BISCUIT = "pink";

export class SetInHand {
  /** It is forgotten when the hand to play changes. */
  static of(table, hand) {
    const key = JSON.stringify(hand);
    if (table.local.set?.key !== key) table.local.set = new SetInHand(table, hand?.cards ?? [], key);
    return table.local.set;
  }

  constructor(table, cards, key) {
    Object.assign(this, { table, cards, key, colour: null, biscuits: 0, left: [], used: [] });
  }

  get isOpen() {
    return this.left.length > 0;
  }

  get hasBegun() {
    return this.isOpen && (this.used.length > 0 || this.biscuits > 0);
  }

  choose(colour) {
    Object.assign(this, { colour, biscuits: 0, left: this.cards.filter((card) => card === colour), used: [] });
    this.table.redraw();
  }

  addBiscuit() {
    this.biscuits += 1;
    this.left.push(BISCUIT);
    this.table.redraw();
  }

  whereIs(coach) {
    return this.used.findLast((card) => card.coach === coach)?.place;
  }

  use(count, place, coach = null) {
    this.used.push(...this.left.splice(0, count).map((colour) => ({ colour, place, coach })));
    if (this.isOpen) return this.table.redraw();
    this.table.send({ cards: this.used });
    this.choose(null);
  }
}
