#include "env/query/missing_draw.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/scoring/scorer.h"
#include "env/view/legal_actions.h"

namespace zimo {
namespace {

// One thing that may have happened, and what would follow from it.
struct Guess {
  Tile drawn = kNoTile;
  ActionSet actions;
  int value = 0;  // Of its win, with the items.
  std::array<int, kItems> zui = {};
  FanList fans = {};
  PatternSet rows = {};
  int fit = 0;  // With the host's list: 2 for all of it, 1 for its win or none.
};

Guess GuessOf(const SeatView& view, const Snapshot& snapshot, Tile drawn) {
  PrivateState own = view.own();
  own.drawn = drawn;
  own.replacement = snapshot.replacement;
  const SeatView then(view.room(), view.table(), view.seat(), own);
  Guess guess = {drawn, LegalActions(then)};
  const bool wins = guess.actions.Has(Action::Win());
  if (wins) {
    const Score score = ScoreWin(view.room(), then.PendingWin());
    guess.value = score.value;
    guess.zui = score.zui;
    guess.fans = score.fans;
    guess.rows = score.facts.scored;
  }
  if (snapshot.legal) {
    guess.fit = int{snapshot.legal->Has(Action::Win()) == wins} +
                int{*snapshot.legal == guess.actions};
  }
  return guess;
}

// Nothing is discarded in the sea zone, so nothing is called there.
bool MayHaveCalled(const SeatView& view, const Snapshot& snapshot) {
  return HasChowOrPung(snapshot) && !view.hand_is_fixed() &&
         !snapshot.replacement &&
         view.table().tiles_left >= view.rules().sea_zone;
}

// What depends on which of two guesses is right; empty if nothing does.
std::string_view Difference(const Guess& a, const Guess& b,
                            const Snapshot& snapshot, Question question) {
  if (question != Question::kHint) {
    if (a.actions.Has(Action::Win()) != b.actions.Has(Action::Win())) {
      return "whether the hand wins";
    }
    if (a.value != b.value || a.zui != b.zui || a.rows != b.rows ||
        a.fans.slots() != b.fans.slots()) {
      return "what the win counts";
    }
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
  SmallVector<Guess, kMaxHandTiles + 1> guesses;
  const auto consider = [&](Tile drawn) {
    guesses.push_back(GuessOf(view, snapshot, drawn));
  };
  const bool may_have_called = MayHaveCalled(view, snapshot);
  if (may_have_called) consider(kNoTile);
  const Tile last = snapshot.hand[snapshot.hand.size() - 1];
  consider(last);
  // For any other hand, one draw is like another.
  if (view.hand_is_fixed() ||
      WinsOnDraw(view.room(), view.tiles(), view.melds(),
                 view.table().wild_kinds)) {
    for (const Tile tile : SetBits(view.tiles().kinds() & ~Kind(last))) {
      consider(tile);
    }
  }

  const Guess& best = *std::ranges::max_element(guesses, {}, &Guess::fit);
  for (const Guess& other : guesses) {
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
