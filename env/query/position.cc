#include "env/query/position.h"

#include <limits>
#include <string_view>

#include "env/notation.h"
#include "env/query/missing_draw.h"
#include "env/query/rare_state.h"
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

Status CheckOpening(const Rules& rules, const Snapshot& snapshot) {
  const bool exchanging = snapshot.opening == Phase::kExchange;
  if (snapshot.opening && !(exchanging ? rules.exchange : rules.void_suit)) {
    return BadInput("opening: these rules have no ",
                    exchanging ? "exchange" : "void suit");
  }
  if (snapshot.opening && snapshot.offer.tile != kNoTile) {
    return BadInput("offer: no tile is offered in the opening");
  }
  if (!rules.exchange &&
      (!snapshot.given.empty() || !snapshot.received.empty() ||
       snapshot.exchange_to != 0)) {
    return BadInput(
        "given, received and exchange_to: these rules have no exchange");
  }
  ZIMO_RETURN_IF_ERROR(
      CheckRange("exchange_to", snapshot.exchange_to, 0, rules.players - 1));
  if (exchanging && (snapshot.given.full() || !snapshot.received.empty())) {
    return BadInput(
        "given: a seat that is still to give has given at most two tiles, and "
        "received none");
  }
  for (const ExchangedTiles* tiles : {&snapshot.given, &snapshot.received}) {
    for (const Tile tile : *tiles) {
      if (IsHonour(tile) || GroupOf(tile) != GroupOf((*tiles)[0])) {
        return BadInput(tiles == &snapshot.given ? "given" : "received",
                        ": must be tiles of one suit");
      }
    }
  }
  if (snapshot.passed_win != kNoPassedWin &&
      rules.passed_win == PassedWin::kFree) {
    return BadInput("barred and passed_win: these rules have no such bar");
  }
  return CheckRange("passed_win", snapshot.passed_win, kNoPassedWin,
                    std::numeric_limits<int>::max());
}

Status ReadSeatState(const Rules& rules, const Snapshot& snapshot, Seat seat,
                     TileCensus& census, PublicState& table) {
  const Snapshot::Side& side = snapshot.seats[seat];
  if (snapshot.opening && (!side.melds.empty() || !side.discards.empty() ||
                           side.state != SeatState::kPlaying)) {
    return BadInput("nothing has been played in the opening");
  }
  if (side.void_suit.named() && !rules.void_suit) {
    return BadInput("void: these rules have no void suit");
  }
  if (rules.void_suit && !snapshot.opening && !side.void_suit.named()) {
    return BadInput(
        "void: is needed once the opening is over; until then, give `opening`");
  }
  // A choice that a host lets slip early is not passed on.
  if (!snapshot.opening) table.void_suits[seat] = side.void_suit;
  for (const Meld& meld : side.melds) {
    if ((meld.Tiles().kinds() & side.void_suit.kinds()) != 0) {
      return BadInput("melds: ", MeldText(meld), " is of the void suit");
    }
  }

  const SeatState after_win =
      rules.after_win == AfterWin::kOut ? SeatState::kOut : SeatState::kLocked;
  if (side.state != SeatState::kPlaying &&
      (side.state == SeatState::kBroke
           ? rules.purse == 0
           : rules.after_win == AfterWin::kEnd || side.state != after_win)) {
    return BadInput("state: no seat is ever ",
                    side.state == SeatState::kBroke ? "broke"
                    : side.state == SeatState::kOut ? "out"
                                                    : "locked",
                    " under these rules");
  }
  if (side.state >= SeatState::kOut && seat == snapshot.seat) {
    return BadInput("state: a seat that is out decides nothing");
  }
  if (side.state == SeatState::kPlaying && side.won_on.size() > 0) {
    return BadInput("won_on: needs a state of out or locked");
  }
  table.states[seat] = side.state;
  table.won_on[seat] = side.won_on;
  return census.Add(side.won_on).In("won_on");
}

Status ReadSide(const Rules& rules, const Snapshot& snapshot, Seat seat,
                TileCensus& census, PublicState& table) {
  const Snapshot::Side& side = snapshot.seats[seat];
  for (const Meld& meld : side.melds) {
    // A host that lists the legal actions may allow calls that we do not.
    const bool face_down = meld.kind == MeldKind::kHiddenKong;
    if (face_down
            ? seat == snapshot.seat || !(rules.hidden_kongs || snapshot.legal)
            : !snapshot.legal) {
      ZIMO_RETURN_IF_ERROR(CheckMeldAllowed(rules, meld).In("melds"));
    }
    if (meld.kind == MeldKind::kChow &&
        !Contains(kRunStarts | (rules.honour_runs ? kHonourRunNames : 0),
                  meld.tile)) {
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
    table.rivers.Push(seat, discard.tile(), discard.source());
  }
  return ReadSeatState(rules, snapshot, seat, census, table);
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
  table.offer.after_kong &= room.minds_after_kong();
  if (table.IsOut(offer.seat)) return BadInput("seat ", offer.seat, " is out");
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

Status ReadOpeningHand(const Snapshot& snapshot, TileCensus& census,
                       PrivateState& own) {
  const bool exchanging = snapshot.opening == Phase::kExchange;
  const bool deals = snapshot.seat == snapshot.dealer;
  const int given = exchanging ? snapshot.given.size() : 0;
  const int expected = kDealtTiles + deals - given;
  if (snapshot.hand.size() != expected) {
    return BadInput("hand: has ", snapshot.hand.size(), " tiles, but ",
                    deals ? "the dealer" : "a seat", " that has given ", given,
                    " needs ", expected);
  }
  for (const Tile tile : snapshot.hand) {
    ZIMO_RETURN_IF_ERROR(census.Add(tile).In("hand"));
    own.tiles.Add(tile);
  }
  if (given > 0 &&
      own.tiles.CountIn(GroupKinds(GroupOf(snapshot.given[0]))) + given <
          kTilesExchanged) {
    return BadInput("given: the hand had fewer than three tiles of that suit");
  }
  for (int i = 0; i < given; ++i) {
    ZIMO_RETURN_IF_ERROR(census.Add(snapshot.given[i]).In("given"));
  }
  if (!deals || exchanging || snapshot.drawn == kNoTile) return Ok();
  own.drawn = snapshot.drawn;
  own.replacement = snapshot.replacement;
  if (Contains(own.tiles.kinds(), own.drawn)) return Ok();
  return BadInput("drawn: ", TileText(own.drawn), " must be in the hand too");
}

Status ReadHand(const Snapshot& snapshot, const Melds& melds,
                TileCensus& census, PrivateState& own) {
  own.melds = melds;
  own.given = snapshot.given;
  own.received = snapshot.received;
  if (snapshot.opening) return ReadOpeningHand(snapshot, census, own);
  own.void_suit = snapshot.seats[snapshot.seat].void_suit;
  own.passed_win = snapshot.passed_win;
  const bool offered = snapshot.offer.tile != kNoTile;
  const int expected =
      (offered || snapshot.asks_ready ? kDealtTiles : kDealtTiles + 1) -
      3 * melds.size();
  if (snapshot.hand.size() != expected) {
    return BadInput("hand: has ", snapshot.hand.size(), " tiles, but with ",
                    melds.size(), " melds and ",
                    snapshot.asks_ready ? "asks_ready"
                    : offered           ? "an offer"
                                        : "no offer",
                    " it needs ", expected);
  }
  for (const Tile tile : snapshot.hand) {
    ZIMO_RETURN_IF_ERROR(census.Add(tile).In("hand"));
    own.tiles.Add(tile);
  }
  own.drawn = snapshot.drawn;
  if (own.drawn != kNoTile && !Contains(own.tiles.kinds(), own.drawn)) {
    return BadInput("drawn: ", TileText(own.drawn), " must be in the hand too");
  }
  own.replacement =
      snapshot.replacement && (own.drawn != kNoTile || snapshot.asks_ready);
  own.no_pung = snapshot.no_pung;
  own.no_kong = snapshot.no_kong;
  return Ok();
}

Status CheckAfterCall(const Snapshot& snapshot) {
  if (!snapshot.after_call) return Ok();
  if (snapshot.drawn != kNoTile || snapshot.offer.tile != kNoTile) {
    return BadInput("after_call: it cannot come with drawn or an offer");
  }
  if (!HasChowOrPung(snapshot)) {
    return BadInput("after_call: seat ", snapshot.seat, " has no chow or pung");
  }
  if (snapshot.seats[snapshot.seat].state == SeatState::kLocked) {
    return BadInput("after_call: a locked hand makes no call; give drawn");
  }
  return Ok();
}

Status CheckTilesLeft(const Rules& rules, const Snapshot& snapshot) {
  const int most = MostTilesLeft(rules, snapshot);
  if (most < 0) return BadInput("seats: hold more tiles than the wall had");
  return CheckRange("tiles_left", snapshot.tiles_left, 0, most);
}

// A host may name the tiles of all concealed kongs, but a bot must not see
// them.
void TurnKongsFaceDown(PublicState& table) {
  for (Melds& melds : table.melds) {
    for (const Meld& meld : melds) {
      if (meld.kind == MeldKind::kConcealedKong) table.face_up -= meld.Tiles();
    }
    melds = melds.WithKongsHidden();
  }
}

// Whether the seat has the tiles for an action, whatever the rules say.
bool CanMake(const SeatView& view, Action action) {
  const TileBag& tiles = view.tiles();
  const Tile tile = action.tile();
  const Tile offer = view.table().offer.tile;
  if (view.table().InOpening()) {
    return view.table().phase == Phase::kVoid
               ? action.kind() == ActionKind::kVoid
               : action.kind() == ActionKind::kGive && tiles.Count(tile) > 0;
  }
  if (view.table().phase == Phase::kReady) {
    return action == Action::Ready() || action == Action::Pass();
  }
  switch (action.kind()) {
    case ActionKind::kVoid:
    case ActionKind::kGive:
      return false;
    case ActionKind::kDiscard:
      return !view.offered() && tiles.Count(tile) > 0;
    case ActionKind::kKong:
      if (view.offered()) return tile == offer && tiles.Count(tile) == 3;
      return tiles.Count(tile) ==
             (Contains(view.melds().pungs(), tile) ? 1 : 4);
    case ActionKind::kPung:
      return tile == offer && tiles.Count(tile) >= 2;
    case ActionKind::kChow:
      return view.offered() && Contains(RunNamed(tile), offer) &&
             (RunNamed(tile) & ~(tiles.kinds() | Kind(offer))) == 0 &&
             (!IsHonour(tile) || view.rules().honour_runs);
    case ActionKind::kReady:
      return !view.offered() && view.rules().ready_call != ReadyCall::kNever;
    default:
      return true;
  }
}

}  // namespace

StatusOr<Position> Position::From(const Room& room, const Snapshot& snapshot,
                                  Question question) {
  const Rules& rules = room.rules();
  ZIMO_RETURN_IF_ERROR(CheckSetting(rules, snapshot));
  ZIMO_RETURN_IF_ERROR(CheckOpening(rules, snapshot));
  Position position;
  position.room_ = &room;
  position.seat_ = snapshot.seat;
  PublicState& table = position.table_;
  table.rivers.ShareAmong(rules.players);

  TileCensus census(rules);
  for (Seat seat = 0; seat < rules.players; ++seat) {
    const Status status = ReadSide(rules, snapshot, seat, census, table);
    if (!status.ok()) return status.In(Cat("seats[", seat, "]"));
  }
  ZIMO_RETURN_IF_ERROR(ReadOffer(room, snapshot, census, table).In("offer"));
  table.face_up = census.counted();
  ZIMO_RETURN_IF_ERROR(
      ReadHand(snapshot, table.melds[snapshot.seat], census, position.own_));
  ZIMO_RETURN_IF_ERROR(CheckAfterCall(snapshot));
  ZIMO_RETURN_IF_ERROR(CheckTilesLeft(rules, snapshot));

  if (rules.hidden_kongs) TurnKongsFaceDown(table);
  table.phase = snapshot.opening.value_or(
      table.offer.tile == kNoTile ? Phase::kTurn : Phase::kOffer);
  ZIMO_RETURN_IF_ERROR(
      ReadRareState(room, snapshot, census, table, position.own_));
  table.exchange_to = snapshot.exchange_to;
  table.wild_kinds = room.WildKinds(snapshot.indicator);
  table.streak = snapshot.streak;
  table.dealer = snapshot.dealer;
  table.tiles_left = snapshot.tiles_left;
  table.dealer_followed = snapshot.dealer_followed;
  table.indicator = snapshot.indicator;
  table.indicator_taken = snapshot.indicator_taken;
  table.lower_indicator = snapshot.lower_indicator;
  table.jing_roll = snapshot.jing_roll;

  PrivateState& own = position.own_;
  if (table.phase == Phase::kTurn && own.drawn == kNoTile &&
      !snapshot.after_call) {
    ZIMO_ASSIGN_OR_RETURN(own.drawn,
                          InferDrawn(position.view(), snapshot, question));
    own.replacement = snapshot.replacement;
  }

  position.by_rules_ = LegalActions(position.view());
  // A direct kong is never robbed by the seat that fed it, and in some rooms
  // not at all.
  if (table.offer.robbing &&
      !Contains(table.melds[table.offer.seat].pungs(), table.offer.tile) &&
      (!rules.rob_direct_kongs ||
       LastDiscardIs(table, position.seat_, table.offer.tile))) {
    position.by_rules_ = {};
  }
  // Some hosts ask every seat, even one that can only pass.
  if (position.by_rules_.empty() && table.phase == Phase::kTurn &&
      table.notes[position.seat_].declared == Declared::kDeclaring) {
    return BadInput("declared: no discard leaves a hand that may be declared");
  }
  if (position.by_rules_.empty()) position.by_rules_.Add(Action::Pass());
  position.allowed_ = snapshot.legal.value_or(position.by_rules_);
  if (position.allowed_.empty()) return BadInput("legal: lists no action");
  for (const Action action : position.allowed_) {
    if (CanMake(position.view(), action)) position.playable_.Add(action);
  }
  // Only a host's `pass` beside every discard, a win and the ready call can
  // make the list longer than any at a table.
  if (position.playable_.size() > kMaxLegalActions) {
    position.playable_.Remove(ActionSet::Only(Action::Pass()));
  }
  return position;
}

}  // namespace zimo
