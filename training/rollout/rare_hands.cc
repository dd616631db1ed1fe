#include "training/rollout/rare_hands.h"

#include <algorithm>
#include <span>

#include "agents/greedy.h"
#include "base/bits.h"
#include "env/table/wall_places.h"

namespace zimo {
namespace {

constexpr int kMostTilesShort = 3;
constexpr int kLastTiles = 16;
constexpr int kMostWallsTried = 24;
// Without slips, every seat would be ready long before the end.
constexpr float kSlipShare = 0.25F;

Tile AnyOf(KindSet kinds, Random& random) {
  for (int skip = random.Below(CountKinds(kinds)); skip > 0; --skip) {
    kinds &= kinds - 1;
  }
  return *SetBits(kinds).begin();
}

// Takes groups of tiles from the stock, from the favoured kinds while it can.
class HandBuilder {
 public:
  HandBuilder(KindSet in_play, KindSet favoured, Random& random)
      : stock_(TileBag::AllOf(in_play)), favoured_(favoured), random_(random) {}

  void AddAlike(int copies) {
    const Tile tile = Pick(stock_.AtLeast(copies));
    for (int copy = 0; copy < copies; ++copy) Take(tile);
  }

  void AddRun() {
    const KindSet kinds = stock_.kinds();
    const KindSet lowest = kinds & Below(kinds) & Below(kinds, 2);
    if (lowest == 0) return AddAlike(3);
    const Tile first = Pick(lowest);
    for (int step = 0; step < 3; ++step) Take(first + step);
  }

  std::vector<Tile>& tiles() { return tiles_; }

 private:
  Tile Pick(KindSet kinds) {
    return AnyOf((kinds & favoured_) != 0 ? kinds & favoured_ : kinds, random_);
  }

  void Take(Tile tile) {
    stock_.Remove(tile);
    tiles_.push_back(tile);
  }

  TileBag stock_;
  std::vector<Tile> tiles_;
  KindSet favoured_;
  Random& random_;
};

// Fourteen tiles in a random order.
std::vector<Tile> CompleteHand(const Rules& rules, Random& random) {
  const bool one_suit = random.Below(2) == 0;
  HandBuilder hand(
      rules.tiles,
      one_suit ? GroupKinds(GroupOf(AnyOf(rules.tiles, random))) : kAllKinds,
      random);
  if (rules.seven_pairs && random.Below(4) == 0) {
    for (int pair = 0; pair < 7; ++pair) hand.AddAlike(2);
  } else {
    const float triplet_share = random.Uniform();
    for (int set = 0; set < kSetsInHand; ++set) {
      random.Uniform() < triplet_share ? hand.AddAlike(3) : hand.AddRun();
    }
    hand.AddAlike(2);
  }
  random.Shuffle(std::span(hand.tiles()));
  return hand.tiles();
}

// Passes up every win and ready call until `arrived`, or until the hand is over
// or must be won. The action that ends it is left out.
template <typename Arrived>
std::vector<Action> PlayLoosely(Table& table, Random& random, Arrived arrived) {
  std::vector<Action> actions;
  while (!arrived()) {
    ActionSet others;
    for (const Action action : table.legal()) {
      if (action != Action::Win() && action != Action::Ready()) {
        others.Add(action);
      }
    }
    if (others.empty()) break;
    Action action = GreedyAgent().Decide(table.view(), random);
    if (!others.Has(action) || random.Uniform() < kSlipShare) {
      action = others.Sample(random);
    }
    table.Apply(action);
    if (table.done()) break;
    actions.push_back(action);
  }
  return actions;
}

}  // namespace

void DealBigHand(const Room& room, Random& random, Deal& deal) {
  std::vector<Tile> hand = CompleteHand(room.rules(), random);
  const int steps = random.Below(room.players());
  // Only the dealer draws before anyone has chosen.
  const int most = kDealtTiles + (steps == 0);
  hand.resize(most - random.Below(kMostTilesShort + 1));

  const std::span wall = std::span(deal.wall).first(room.wall_size());
  std::vector<Tile> rest(wall.begin(), wall.end());
  for (const Tile tile : hand) rest.erase(std::ranges::find(rest, tile));
  random.Shuffle(std::span(rest));
  std::ranges::fill(wall, kNoTile);
  for (int nth = 0; nth < std::ssize(hand); ++nth) {
    wall[PlaceInWall(room.players(), steps, nth)] = hand[nth];
  }
  auto next = rest.begin();
  for (Tile& tile : wall) {
    if (tile == kNoTile) tile = *next++;
  }
}

std::vector<Action> ActionsToLastTiles(Table table, Random& random) {
  const int tiles_left = 1 + random.Below(kLastTiles);
  return PlayLoosely(table, random, [&] {
    return table.public_state().tiles_left <= tiles_left;
  });
}

std::vector<Action> DealLateKong(const Room& room, Random& random, Deal& deal) {
  const int tiles_left = 1 + random.Below(kLastTiles);
  for (int wall = 0; wall < kMostWallsTried; ++wall) {
    // A new wall each time, so that a failure tells nothing of later draws.
    random.Shuffle(std::span(deal.wall).first(room.wall_size()));
    Table table(room, deal);
    const auto at_late_kong = [&] {
      if (table.public_state().tiles_left > tiles_left) return false;
      for (const Action action : table.legal()) {
        if (action.kind() == ActionKind::kKong) return true;
      }
      return false;
    };
    std::vector<Action> actions = PlayLoosely(table, random, at_late_kong);
    if (at_late_kong()) return actions;
  }
  return {};
}

}  // namespace zimo
