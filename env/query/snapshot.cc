#include "env/query/snapshot.h"

#include <string_view>

#include "base/bits.h"
#include "env/notation.h"
#include "env/query/tile_census.h"
#include "env/view/legal_actions.h"

namespace zimo {
namespace {

Status CheckRange(std::string_view field, int value, int low, int high) {
  if (value >= low && value <= high) return Ok();
  return BadInput(field, ": must be from ", low, " to ", high, ", not ", value);
}

Status CheckSetting(const Rules& rules, const Snapshot& snapshot) {
  if (snapshot.seats.size() != rules.players) {
    return BadInput("seats: has ", snapshot.seats.size(),
                    " entries, but these rules have ", rules.players,
                    " players");
  }
  const int last = rules.players - 1;
  ZIMO_RETURN_IF_ERROR(CheckRange("seat", snapshot.seat, 0, last));
  ZIMO_RETURN_IF_ERROR(CheckRange("dealer", snapshot.dealer, 0, last));
  ZIMO_RETURN_IF_ERROR(CheckRange("streak", snapshot.streak, 1, kMaxStreak));
  ZIMO_RETURN_IF_ERROR(CheckRange("offer.seat", snapshot.offer.seat, 0, last));
  if (snapshot.jing_roll != 0) {
    ZIMO_RETURN_IF_ERROR(CheckRange("jing_roll", snapshot.jing_roll, 2, 12));
  }
  if (rules.jing != (snapshot.indicator != kNoTile)) {
    return BadInput("indicator: ",
                    rules.jing ? "these rules have jing, so it is needed"
                               : "these rules have no jing");
  }
  ZIMO_RETURN_IF_ERROR(
      CheckInTileSet(rules, snapshot.indicator).In("indicator"));
  return CheckInTileSet(rules, snapshot.lower_indicator).In("lower_indicator");
}

Status ReadSide(const Rules& rules, const Snapshot& snapshot, Seat seat,
                TileCensus& census, PublicState& table) {
  const Snapshot::Side& side = snapshot.seats[seat];
  for (const Meld& meld : side.melds) {
    // A host that lists the legal actions may allow calls that we do not.
    if (!snapshot.legal) {
      ZIMO_RETURN_IF_ERROR(CheckMeldAllowed(rules, meld).In("melds"));
    }
    if (meld.kind == MeldKind::kChow && !Contains(kRunStarts, meld.tile)) {
      return BadInput("melds: no run starts at ", TileText(meld.tile));
    }
    ZIMO_RETURN_IF_ERROR(
        CheckRange("fed_by", meld.fed_by, 0, rules.players - 1));
    ZIMO_RETURN_IF_ERROR(census.Add(meld.Tiles()).In("melds"));
    table.melds[seat].Add(meld);
  }
  if (side.discards.size() > table.rivers.capacity()) {
    return BadInput("discards: one seat cannot have ", side.discards.size());
  }
  for (const Discard discard : side.discards) {
    ZIMO_RETURN_IF_ERROR(census.Add(discard.tile()).In("discards"));
    table.rivers.Push(seat, discard);
  }
  return Ok();
}

bool LastDiscardIs(const PublicState& table, Seat seat, Tile tile) {
  return !table.rivers[seat].empty() &&
         table.rivers[seat].back().tile() == tile;
}

Status ReadOffer(const Room& room, const Snapshot& snapshot, TileCensus& census,
                 PublicState& table) {
  const Offer offer = snapshot.offer;
  if (offer.tile == kNoTile) return Ok();
  table.offer = offer;
  if (snapshot.drawn != kNoTile) return BadInput("it cannot come with drawn");
  if (offer.seat == snapshot.seat) return BadInput("it is the seat's own tile");
  if (!offer.robbing) {
    if (LastDiscardIs(table, offer.seat, offer.tile)) return Ok();
    return BadInput(TileText(offer.tile), " must be the last of seat ",
                    offer.seat, "'s discards");
  }
  if (Contains(table.melds[offer.seat].pungs(), offer.tile)) {
    return census.Add(offer.tile);
  }
  for (int steps = 1; steps < room.players(); ++steps) {
    if (LastDiscardIs(table, room.SeatAfter(offer.seat, steps), offer.tile)) {
      return Ok();
    }
  }
  return BadInput("to be robbed, ", TileText(offer.tile),
                  " must be in a pung of seat ", offer.seat,
                  " or be another seat's last discard");
}

Status ReadHand(const Snapshot& snapshot, const Melds& melds,
                TileCensus& census, PrivateState& own) {
  const bool offered = snapshot.offer.tile != kNoTile;
  const int expected = (offered ? 13 : 14) - 3 * melds.size();
  if (snapshot.hand.size() != expected) {
    return BadInput("hand: has ", snapshot.hand.size(), " tiles, but with ",
                    melds.size(), " melds and ", offered ? "an" : "no",
                    " offer it needs ", expected);
  }
  for (const Tile tile : snapshot.hand) {
    ZIMO_RETURN_IF_ERROR(census.Add(tile).In("hand"));
    own.tiles.Add(tile);
  }
  own.drawn = snapshot.drawn;
  // Only a chow or pung leads to a discard without a draw.
  if (own.drawn == kNoTile && !offered &&
      melds.Count(MeldKind::kChow) + melds.Count(MeldKind::kPung) == 0) {
    own.drawn = snapshot.hand[expected - 1];
  }
  if (own.drawn != kNoTile && !Contains(own.tiles.kinds(), own.drawn)) {
    return BadInput("drawn: ", TileText(own.drawn), " must be in the hand too");
  }
  own.replacement = snapshot.replacement && own.drawn != kNoTile;
  own.no_pung = snapshot.no_pung;
  own.no_kong = snapshot.no_kong;
  return Ok();
}

// Fewer than the most is accepted, as some hosts keep a dead wall.
Status CheckTilesLeft(const Room& room, const Snapshot& snapshot, int counted) {
  int most = room.wall_size() - room.rules().bonus_tiles - counted;
  for (Seat seat = 0; seat < room.players(); ++seat) {
    if (seat != snapshot.seat) {
      most -= 13 - 3 * snapshot.seats[seat].melds.size();
    }
  }
  if (most < 0) return BadInput("seats: hold more tiles than the wall had");
  return CheckRange("tiles_left", snapshot.tiles_left, 0, most);
}

// Whether the seat has the tiles for an action, whatever the rules say.
bool CanMake(const SeatView& view, Action action) {
  const TileBag& tiles = view.tiles();
  const Tile tile = action.tile();
  const Tile offer = view.table().offer.tile;
  switch (action.kind()) {
    case ActionKind::kDiscard:
      return !view.offered() && tiles.Count(tile) > 0;
    case ActionKind::kKong:
      if (view.offered()) return tile == offer && tiles.Count(tile) == 3;
      return tiles.Count(tile) ==
             (Contains(view.melds().pungs(), tile) ? 1 : 4);
    case ActionKind::kPung:
      return tile == offer && tiles.Count(tile) >= 2;
    case ActionKind::kChow:
      return view.offered() && Contains(RunKinds(Kind(tile)), offer) &&
             Contains(RunsIn(tiles.kinds() | Kind(offer)), tile);
    default:
      return true;
  }
}

}  // namespace

Snapshot TakeSnapshot(const SeatView& view) {
  const PublicState& table = view.table();
  Snapshot snapshot;
  snapshot.seat = view.seat();
  snapshot.dealer = table.dealer;
  snapshot.streak = table.streak;
  snapshot.tiles_left = table.tiles_left;
  for (const Tile tile : SetBits(view.tiles().kinds())) {
    for (int copy = view.tiles().Count(tile); copy > 0; --copy) {
      snapshot.hand.push_back(tile);
    }
  }
  snapshot.drawn = view.own().drawn;
  for (Seat seat = 0; seat < view.room().players(); ++seat) {
    Snapshot::Side side;
    for (const Meld& meld : table.melds[seat]) side.melds.push_back(meld);
    for (const Discard tile : table.rivers[seat]) side.discards.push_back(tile);
    snapshot.seats.push_back(side);
  }
  snapshot.offer = table.offer;
  snapshot.indicator = table.indicator;
  snapshot.replacement = view.own().replacement;
  snapshot.indicator_taken = table.indicator_taken;
  snapshot.dealer_followed = table.dealer_followed;
  snapshot.lower_indicator = table.lower_indicator;
  snapshot.jing_roll = table.jing_roll;
  snapshot.no_pung = view.own().no_pung;
  snapshot.no_kong = view.own().no_kong;
  return snapshot;
}

StatusOr<Position> Position::From(const Room& room, const Snapshot& snapshot) {
  const Rules& rules = room.rules();
  ZIMO_RETURN_IF_ERROR(CheckSetting(rules, snapshot));
  Position position;
  position.room_ = &room;
  position.seat_ = snapshot.seat;
  PublicState& table = position.table_;
  table.rivers = Rivers(rules.players);

  TileCensus census(rules);
  for (Seat seat = 0; seat < rules.players; ++seat) {
    const Status status = ReadSide(rules, snapshot, seat, census, table);
    if (!status.ok()) return status.In(Cat("seats[", seat, "]"));
  }
  ZIMO_RETURN_IF_ERROR(ReadOffer(room, snapshot, census, table).In("offer"));
  table.face_up = census.counted();
  ZIMO_RETURN_IF_ERROR(
      ReadHand(snapshot, table.melds[snapshot.seat], census, position.own_));
  ZIMO_RETURN_IF_ERROR(CheckTilesLeft(room, snapshot, census.counted().size()));

  table.wild_kinds = room.JingKinds(snapshot.indicator);
  table.streak = snapshot.streak;
  table.dealer = snapshot.dealer;
  table.tiles_left = snapshot.tiles_left;
  table.dealer_followed = snapshot.dealer_followed;
  table.indicator = snapshot.indicator;
  table.indicator_taken = snapshot.indicator_taken;
  table.lower_indicator = snapshot.lower_indicator;
  table.jing_roll = snapshot.jing_roll;

  position.by_rules_ = LegalActions(position.view());
  // A seat cannot rob a kong that is made from its own discard.
  if (table.offer.robbing &&
      LastDiscardIs(table, position.seat_, table.offer.tile)) {
    position.by_rules_ = {};
  }
  // Some hosts ask every seat, even one that can only pass.
  if (position.by_rules_.empty()) position.by_rules_.Add(Action::Pass());
  position.allowed_ = snapshot.legal.value_or(position.by_rules_);
  if (position.allowed_.empty()) return BadInput("legal: lists no action");
  for (const Action action : position.allowed_) {
    if (CanMake(position.view(), action)) position.playable_.Add(action);
  }
  return position;
}

}  // namespace zimo
