#include "agents/plausible_moves.h"

#include <algorithm>
#include <array>

#include "base/bits.h"
#include "env/look_ahead/legal_analysis.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

constexpr int kReady = 1;  // Tiles missing.

Distance DistanceAfterCall(const SeatView& view, Action call) {
  const KindSet wild_kinds = view.table().wild_kinds;
  TileBag tiles = view.tiles();
  Melds melds = view.melds();
  ApplyCall(call, view.table().offer.tile, 0, tiles, melds);
  LegalAnalysis analysis(view.room(), view.Holding(tiles, melds));
  if (call.kind() == ActionKind::kKong) return analysis.WinNow();
  Distance nearest;
  for (const Tile tile : SetBits(view.Discardable(tiles) & ~wild_kinds)) {
    nearest = Nearer(nearest, analysis.WinAfterDiscard(tile));
  }
  return nearest;
}

bool IsDiscard(Action action) { return action.kind() == ActionKind::kDiscard; }
bool IsCall(Action action) {
  return !IsDiscard(action) && action.tile() != kNoTile;
}

// The legal actions, narrowed by one rule after another.
class Sieve {
 public:
  explicit Sieve(const SeatView& view) : kept_(view.legal()) {
    LegalAnalysis analysis(view.room(), view.Holding());
    for (const Action action : kept_) {
      Distance& after = after_[action.id()];
      if (IsCall(action)) {
        after = DistanceAfterCall(view, action);
      } else if (IsDiscard(action)) {
        after = analysis.WinAfterDiscard(action.tile());
      } else {
        after = analysis.WinNow();
      }
    }
  }

  const ActionSet& kept() const { return kept_; }
  const Distance& After(Action action) const { return after_[action.id()]; }

  // The fewest tiles missing after any kept action that passes the test.
  template <typename Test>
  int Nearest(Test test) const {
    int nearest = Distance::kNever + 1;
    for (const Action action : kept_) {
      if (test(action)) nearest = std::min<int>(nearest, After(action).missing);
    }
    return nearest;
  }

  // A rule that would leave nothing is not applied.
  template <typename Test>
  void Keep(Test test) {
    ActionSet passed;
    for (const Action action : kept_) {
      if (test(action)) passed.Add(action);
    }
    if (!passed.empty()) kept_ = passed;
  }

 private:
  ActionSet kept_;
  std::array<Distance, kMaxActions> after_;
};

}  // namespace

PlausibleMoves FindPlausibleMoves(const SeatView& view) {
  const auto is_wild = [&](Action action) {
    return IsDiscard(action) &&
           Contains(view.table().wild_kinds, action.tile());
  };
  const auto held = [&](Action action) {
    return IsDiscard(action) ? view.tiles().Count(action.tile()) : 0;
  };
  // Declaring is a choice of style, in which there is no slip to make.
  if (view.legal().Has(Action::Ready())) {
    return {.all = view.legal(), .slips = {}};
  }
  Sieve sieve(view);
  const auto missing = [&](Action action) -> int {
    return sieve.After(action).missing;
  };
  sieve.Keep([&](Action action) { return !is_wild(action); });
  const int nearest =
      sieve.Nearest([](Action action) { return !IsCall(action); });

  sieve.Keep([&](Action action) {
    return action.kind() == ActionKind::kKong && IsHonour(action.tile()) &&
           !Contains(view.table().wild_kinds, action.tile()) &&
           missing(action) <= nearest;
  });
  if (nearest <= kReady) {
    const TileBag unseen = view.Unseen();
    sieve.Keep([&](Action action) { return missing(action) <= kReady; });
    sieve.Keep([&](Action action) {
      return unseen.CountIn(sieve.After(action).wanted) > 0;
    });
  }
  const int without_lone_honour = sieve.Nearest([&](Action action) {
    return held(action) == 1 && IsHonour(action.tile());
  });
  sieve.Keep([&](Action action) {
    return held(action) < 3 || missing(action) < without_lone_honour;
  });

  PlausibleMoves moves = {.all = sieve.kept(), .slips = {}};
  for (const Action action : moves.all) {
    const Tile tile =
        IsDiscard(action) ? action.tile() : view.table().offer.tile;
    const bool wastes_kong =
        tile != kNoTile && view.legal().Has(Action::Kong(tile));
    if (!IsCall(action) && missing(action) == nearest && !wastes_kong) {
      moves.slips.Add(action);
    }
  }
  return moves;
}

}  // namespace zimo
