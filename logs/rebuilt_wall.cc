#include "logs/rebuilt_wall.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/random.h"
#include "env/notation.h"
#include "env/table/wall_places.h"
#include "env/tile_bag.h"

namespace zimo {
namespace {

class WallBuilder {
 public:
  WallBuilder(const Room& room, Deal& deal)
      : wall_(std::span(deal.wall).first(room.wall_size())),
        in_play_(room.rules().tiles),
        stock_(TileBag::AllOf(in_play_)) {
    std::ranges::fill(wall_, kNoTile);
  }

  Status Put(int place, Tile tile) {
    if (wall_[place] == tile) return Ok();
    if (wall_[place] != kNoTile) {
      return BadInput(TileText(tile), " lies where the dice put the indicator ",
                      TileText(wall_[place]));
    }
    if (!Contains(in_play_, tile)) {
      return BadInput(TileText(tile), " is not in the tile set");
    }
    if (stock_.Count(tile) == 0) {
      return BadInput("there is no fifth ", TileText(tile));
    }
    stock_.Remove(tile);
    wall_[place] = tile;
    seed_ = StreamSeed(seed_, tile);
    return Ok();
  }

  WallPlaces FillGaps() {
    std::vector<Tile> rest;
    stock_.AppendTo(rest);
    Random(seed_).Shuffle(std::span(rest));
    auto next = rest.begin();
    WallPlaces gaps;
    for (std::size_t place = 0; place < wall_.size(); ++place) {
      if (wall_[place] != kNoTile) continue;
      wall_[place] = *next++;
      gaps.set(place);
    }
    return gaps;
  }

 private:
  std::span<Tile> wall_;
  KindSet in_play_;
  TileBag stock_;
  std::uint64_t seed_ = 0;
};

Status PutHands(const Room& room, const Log& log, WallBuilder& wall) {
  if (std::ssize(log.hands) != room.players()) {
    return BadInput("hands: has ", log.hands.size(), ", but the rules have ",
                    room.players(), " players");
  }
  if (log.dealership.dealer >= room.players()) {
    return BadInput("dealer: must be from 0 to ", room.players() - 1);
  }
  for (Seat seat = 0; seat < room.players(); ++seat) {
    const std::vector<Tile>& hand = log.hands[seat];
    if (hand.size() != kDealtTiles) {
      return BadInput("hands: seat ", seat, " has ", hand.size(),
                      " tiles, not ",
                      "13; the dealer's 14th is the first draw");
    }
    const int steps = room.StepsBetween(log.dealership.dealer, seat);
    for (int nth = 0; nth < kDealtTiles; ++nth) {
      ZIMO_RETURN_IF_ERROR(
          wall.Put(PlaceInWall(room.players(), steps, nth), hand[nth])
              .In("hands"));
    }
  }
  return Ok();
}

Status PutIndicators(const Room& room, const Log& log, int jing_roll,
                     WallBuilder& wall) {
  if (!room.rules().jing) return Ok();
  if (log.indicator == kNoTile) {
    return BadInput("indicator: rules with jing need one");
  }
  const int place = IndicatorPlace(room, jing_roll);
  ZIMO_RETURN_IF_ERROR(wall.Put(place, log.indicator).In("indicator"));
  if (!room.rules().lower_jing || log.lower_indicator == kNoTile) return Ok();
  return wall.Put(place - 1, log.lower_indicator).In("lower_indicator");
}

// `event` is left at the one that is at fault.
Status PutDraws(const Room& room, const Log& log, WallBuilder& wall,
                int& event) {
  const Rules& rules = room.rules();
  const int end = room.wall_size() - TilesSetAside(rules);
  int front = kDealtTiles * room.players();
  int back = end;
  const int share = (end - front) / room.players();  // Of private walls.
  std::array<int, kMaxPlayers> drawn = {};
  bool kong = false;
  bool won = false;  // Since the last draw, so that a kong did not stand.
  for (event = 0; event < std::ssize(log.events); ++event) {
    const LogEvent& happened = log.events[event];
    if (!happened.is_draw()) {
      kong |= happened.action.kind() == ActionKind::kKong;
      won |= happened.action == Action::Win();
      continue;
    }
    if (rules.private_walls && happened.seat < room.players()) {
      const int steps = room.StepsBetween(log.dealership.dealer, happened.seat);
      if (drawn[steps] == share) return BadInput("its wall has no tiles left");
      ZIMO_RETURN_IF_ERROR(
          wall.Put(front + steps * share + drawn[steps]++, happened.drawn));
      continue;
    }
    if (front == back) return BadInput("the wall has no tiles left to draw");
    const bool from_back =
        kong && !won && rules.replacements == Replacements::kBack;
    ZIMO_RETURN_IF_ERROR(
        wall.Put(from_back ? --back : front++, happened.drawn));
    kong = won = false;
  }
  if (!log.bonus_tiles || log.bonus_tiles->empty()) return Ok();
  const bool aside = !TurnsFromWall(rules);
  const int held_back = rules.dead_stacks ? (end - back) % 2 : 0;
  const int count =
      aside ? rules.bonus_tiles
            : std::clamp(back - front - held_back, 0, TilesTurnedOver(rules));
  if (std::ssize(*log.bonus_tiles) != count) {
    return BadInput("the log has ", log.bonus_tiles->size(),
                    " bonus tiles, but the rules turn over ", count);
  }
  int place = aside ? end : front;
  for (const Tile tile : *log.bonus_tiles) {
    ZIMO_RETURN_IF_ERROR(wall.Put(place++, tile).In("bonus_tiles"));
  }
  return Ok();
}

}  // namespace

StatusOr<RebuiltWall> RebuildWall(const Room& room, const Log& log,
                                  const LogReading& reading) {
  RebuiltWall rebuilt;
  Deal& deal = rebuilt.deal;
  deal.dealership = log.dealership;
  deal.jing_roll = reading.jing_roll;
  deal.exchange_to = reading.exchange_to;
  if (room.rules().round_winds) {
    if (log.round_wind == Log::kNotAWind) {
      return BadInput("round_wind: must be E, S, W or N");
    }
    deal.round_wind = log.round_wind;
  }
  WallBuilder wall(room, deal);
  ZIMO_RETURN_IF_ERROR(PutHands(room, log, wall));
  ZIMO_RETURN_IF_ERROR(PutIndicators(room, log, reading.jing_roll, wall));
  int event = 0;
  if (const Status drawn = PutDraws(room, log, wall, event); !drawn.ok()) {
    rebuilt.impossible_event = event;
    rebuilt.why = drawn.message();
  }
  rebuilt.unshown = wall.FillGaps();
  return rebuilt;
}

}  // namespace zimo
