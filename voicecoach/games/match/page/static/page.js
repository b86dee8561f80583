// HysteriCoach: which page each seat gets.

import { page as boardPage } from "./board/page.js";
import { broadcast } from "./broadcast.js";
import { coachPage } from "./coach.js";
import { playerPage } from "./player.js";
import { announceFeed } from "./scorebug.js";

export { setup } from "./setup.js";

export function page(view, table) {
  announceFeed(view, table);
  if (view.board?.hands) return boardPage(view, table);
  if (view.hand) return playerPage(view);
  return view.team ? coachPage(view, table) : broadcast(view, table);
}
