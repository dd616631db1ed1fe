#include "env/query/missing_draw.h"

#include <algorithm>
#include <string_view>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/scoring/scorer.h"
#include "env/view/legal_actions.h"

namespace zimo {
namespace {

// One thing that may have happened, and what would follow from it.
struct Reading {
  Tile drawn = kNoTile;
  ActionSet actions;
  int value = 0;  // Of its win, with the items.
  RowValues items = {};
  int fit = 0;  // With the host's list: 2 for all of it, 1 for its win or none.
};

Reading ReadingOf(const SeatView& view, const Snapshot& snapshot, Tile drawn) {
  PrivateState own = view.own();
  own.drawn = drawn;
  own.replacement = snapshot.replacement;
  const SeatView guess(view.room(), view.table(), view.seat(), own);
  Reading reading = {drawn, LegalActions(guess)};
  const bool wins = reading.actions.Has(Action::Win());
  if (wins) {
    const Score score = ScoreWin(view.room(), guess.PendingWin());
    reading.value = score.value;
    reading.items = score.items;
  }
  if (snapshot.legal) {
    reading.fit = int{snapshot.legal->Has(Action::Win()) == wins} +
                  int{*snapshot.legal == reading.actions};
  }
  return reading;
}

bool IsLocked(const SeatView& view) {
  return view.table().states[view.seat()] == SeatState::kLocked;
}

// Nothing is discarded in the sea zone, so nothing is called there.
bool MayHaveCalled(const SeatView& view, const Snapshot& snapshot) {
  return HasChowOrPung(snapshot) && !IsLocked(view) && !snapshot.replacement &&
         view.table().tiles_left >= view.rules().sea_zone;
}

// What depends on which of two readings is right; empty if nothing does.
std::string_view Difference(const Reading& a, const Reading& b,
                            const Snapshot& snapshot, Question question) {
  if (question != Question::kHint) {
    if (a.actions.Has(Action::Win()) != b.actions.Has(Action::Win())) {
      return "whether the hand wins";
    }
    if (a.value != b.value || a.items != b.items) return "what the win counts";
  }
  // The host's list settles which actions there are.
  if (question == Question::kScore || snapshot.legal) return {};
  if (a.actions.discards() != b.actions.discards()) {
    return "which tile a locked hand may discard";
  }
  if (question == Question::kAction && a.actions != b.actions) {
    return "whether a kong may be made";
  }
  return {};
}

}  // namespace

StatusOr<Tile> InferDrawn(const SeatView& view, const Snapshot& snapshot,
                          Question question) {
  // The likeliest come first: a call, and then the hand's last tile.
  SmallVector<Reading, kMaxHandTiles + 1> readings;
  const auto consider = [&](Tile drawn) {
    readings.push_back(ReadingOf(view, snapshot, drawn));
  };
  const bool may_have_called = MayHaveCalled(view, snapshot);
  if (may_have_called) consider(kNoTile);
  const Tile last = snapshot.hand[snapshot.hand.size() - 1];
  consider(last);
  // For any other hand, one draw is like another.
  if (IsLocked(view) || WinsOnDraw(view.room(), view.tiles(), view.melds(),
                                   view.table().wild_kinds)) {
    for (const Tile tile : SetBits(view.tiles().kinds() & ~Kind(last))) {
      consider(tile);
    }
  }

  const Reading& best = *std::ranges::max_element(readings, {}, &Reading::fit);
  for (const Reading& other : readings) {
    if (other.fit < best.fit) continue;
    const std::string_view what = Difference(best, other, snapshot, question);
    if (what.empty()) continue;
    return BadInput("drawn: is needed, as it decides ", what,
                    "; give the tile just drawn",
                    may_have_called ? ", or after a chow or pung give "
                                      "after_call (in C, ZIMO_AFTER_CALL)"
                                    : "");
  }
  return best.drawn;
}

}  // namespace zimo
