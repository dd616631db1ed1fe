#include "tests/support/script.h"

#include <algorithm>
#include <span>
#include <vector>

#include "base/bits.h"
#include "tests/support/hands.h"

namespace zimo {
namespace {

void FillGaps(const Room& room, KindSet kept_to_end, std::vector<Tile>& wall) {
  std::vector<Tile> spare;
  for (const Tile tile : SetBits(room.rules().tiles)) {
    const auto placed = std::ranges::count(wall, tile);
    if (placed > kCopies) Must(BadInput("too many of ", TileText(tile)));
    spare.insert(spare.end(), kCopies - placed, tile);
  }
  Random(1).Shuffle(std::span(spare));
  std::ranges::stable_partition(
      spare, [=](Tile tile) { return !Contains(kept_to_end, tile); });
  auto next = spare.begin();
  for (Tile& tile : wall) {
    if (tile == kNoTile) tile = *next++;
  }
}

bool IsAsked(const Table& table) {
  return !table.done() && (table.view().offered() ||
                           table.public_state().phase == Phase::kReady);
}

}  // namespace

Deal BuildDeal(const Room& room, const WallPlan& plan) {
  const int players = room.players();
  std::vector<Tile> wall(room.wall_size(), kNoTile);
  const auto lay = [&wall](std::string_view tiles, int place, int step) {
    for (const Tile tile : Must(ParseTiles(tiles))) {
      wall.at(place) = tile;
      place += step;
    }
  };
  for (Seat seat = 0; seat < players; ++seat) {
    const int steps = room.StepsBetween(plan.dealership.dealer, seat);
    int nth = 0;
    for (const Tile tile : Must(ParseTiles(plan.hands[seat]))) {
      if (nth == 13) Must(BadInput("a dealt hand has 13 tiles"));
      wall[nth < 12 ? 4 * (nth / 4 * players + steps) + nth % 4
                    : 12 * players + steps] = tile;
      ++nth;
    }
  }
  const int end = room.wall_size() - TilesSetAside(room.rules());
  lay(plan.draws, 13 * players, 1);
  lay(plan.from_end, end - 1, -1);
  lay(plan.bonus, end, 1);
  lay(plan.indicator, end - (2 * plan.jing_roll - 1), 1);
  lay(plan.lower_indicator, end - 2 * plan.jing_roll, 1);
  FillGaps(room,
           room.WildKinds(TileOf(plan.indicator)) |
               room.JingKinds(TileOf(plan.lower_indicator)),
           wall);
  return Must(MakeDeal(room, wall, plan.dealership, plan.jing_roll));
}

void PlayOne(Table& table, std::string_view action) {
  if (!table.legal().Has(ActionOf(action))) {
    Must(BadInput(action, " is illegal; seat ", table.seat_to_act(),
                  " may: ", ActionsText(table.legal())));
  }
  table.Apply(ActionOf(action));
}

void Play(Table& table, std::string_view script) {
  for (const std::string_view step : Split(script, ',')) {
    const Seat seat = step.front() - '0';
    const std::string_view action = step.substr(step.find(':') + 1);
    while (IsAsked(table) && (table.seat_to_act() != seat ||
                              !table.legal().Has(ActionOf(action)))) {
      table.Apply(Action::Pass());
    }
    if (table.done() || table.seat_to_act() != seat) {
      Must(BadInput("it is not the turn for ", step));
    }
    PlayOne(table, action);
  }
  while (IsAsked(table)) table.Apply(Action::Pass());
}

void Drift(Table& table, int tiles_left) {
  while (!table.done()) {
    const SeatView view = table.view();
    const Tile drawn = view.own().drawn;
    if (drawn != kNoTile && view.table().tiles_left <= tiles_left) return;
    if (table.legal().Has(Action::Pass())) {
      table.Apply(Action::Pass());
    } else {
      table.Apply(drawn == kNoTile ? *table.legal() : Action::Discard(drawn));
    }
  }
}

}  // namespace zimo
