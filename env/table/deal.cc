#include "env/table/deal.h"

#include <algorithm>

#include "base/bits.h"
#include "env/notation.h"
#include "env/view/public_state.h"

namespace zimo {
namespace {

Roll RollDice(Random& random) {
  Roll roll;
  for (std::uint8_t& die : roll.dice) die = 1 + random.Below(6);
  return roll;
}

}  // namespace

Deal ShuffleDeal(const Room& room, Random& random) {
  const Rules& rules = room.rules();
  Deal deal;
  Tile* end = deal.wall.data();
  for (const Tile tile : SetBits(rules.tiles)) {
    end = std::fill_n(end, kCopies, tile);
  }
  random.Shuffle(std::span(deal.wall.data(), end));
  // The jing roll comes first, so that the dice option cannot change play.
  if (rules.jing) {
    deal.jing_dice = RollDice(random);
    deal.jing_roll = deal.jing_dice.sum();
  }
  if (rules.dice != Dice::kNone) deal.wall_dice = RollDice(random);
  if (rules.dice == Dice::kTwice) deal.second_wall_dice = RollDice(random);
  if (rules.exchange) deal.exchange_to = 1 + random.Below(rules.players - 1);
  return deal;
}

void ChooseFirstDealer(const Room& room, Random& random, Deal& deal) {
  deal.dealership = {};
  if (room.rules().first_dealer == FirstDealer::kSeatZero) return;
  if (room.rules().dice == Dice::kNone) {
    deal.dealership.dealer = random.Below(room.players());
  } else {
    deal.dealer_dice = RollDice(random);
    deal.dealership.dealer = deal.dealer_dice.Picks(0);
  }
}

StatusOr<Deal> MakeDeal(const Room& room, std::span<const Tile> wall,
                        Dealership dealership, int jing_roll, int exchange_to,
                        int round_wind) {
  const Rules& rules = room.rules();
  if (std::ssize(wall) != room.wall_size()) {
    return BadInput("wall: has ", wall.size(), " tiles, but these rules use ",
                    room.wall_size());
  }
  for (const Tile tile : wall) {
    if (tile >= kKinds) return BadInput("wall: ", tile, " is not a tile");
    if (!Contains(rules.tiles, tile)) {
      return BadInput("wall: ", TileText(tile), " is not in the tile set");
    }
    if (const auto copies = std::ranges::count(wall, tile); copies > kCopies) {
      return BadInput("wall: has ", copies, " of ", TileText(tile), ", not 4");
    }
  }
  if (dealership.dealer >= room.players()) {
    return BadInput("dealer: must be from 0 to ", room.players() - 1);
  }
  if (dealership.streak < 1 || dealership.streak > kMaxStreak) {
    return BadInput("streak: must be from 1 to ", kMaxStreak);
  }
  if (rules.jing && (jing_roll < 2 || jing_roll > 12)) {
    return BadInput("jing_roll: rules with jing need one from 2 to 12");
  }
  if (rules.exchange && (exchange_to < 1 || exchange_to >= rules.players)) {
    return BadInput("exchange_to: must be from 1 to ", rules.players - 1);
  }
  if (round_wind < 0 || round_wind >= CountKinds(kWindKinds)) {
    return BadInput("round_wind: must be one of the four winds");
  }
  Deal deal;
  deal.round_wind = rules.round_winds ? round_wind : 0;
  deal.exchange_to = rules.exchange ? exchange_to : 0;
  std::ranges::copy(wall, deal.wall.begin());
  deal.dealership = dealership;
  deal.jing_roll = rules.jing ? jing_roll : 0;
  return deal;
}

int StacksOnSide(const Room& room, int steps_from_dealer) {
  const int stacks = room.wall_size() / 2;
  return stacks / kMaxPlayers +
         (stacks % kMaxPlayers != 0 && steps_from_dealer % 2 == 0);
}

WallBreak BreakOf(const Room& room, const Deal& deal) {
  const Seat dealer = deal.dealership.dealer;
  WallBreak at = {deal.wall_dice.Picks(dealer),
                  deal.second_wall_dice.made()
                      ? deal.second_wall_dice.sum()
                      : std::ranges::min(deal.wall_dice.dice)};
  while (true) {
    const int stacks = StacksOnSide(room, room.StepsBetween(dealer, at.side));
    if (at.stacks_left_standing < stacks) return at;
    // Drawing goes clockwise, which is against the order of play.
    at = {room.SeatAfter(at.side, kMaxPlayers - 1),
          at.stacks_left_standing - stacks};
  }
}

}  // namespace zimo
