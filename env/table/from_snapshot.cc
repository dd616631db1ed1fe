// Makes a whole table from what one seat sees, by dealing the rest.

#include <algorithm>
#include <bit>
#include <span>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/notation.h"
#include "env/query/position.h"
#include "env/table/table.h"
#include "env/table/wall_places.h"
#include "env/view/legal_actions.h"
#include "env/view/likely_hand.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

// The places of the wall that can still be drawn.
struct Undrawn {
  bool Has(int place) const { return place >= front && place < end; }

  int front;
  int end;
  bool holds_one_back;  // At `end`, for the next kong.
};

int WallEnd(const Room& room) {
  return room.wall_size() - TilesSetAside(room.rules());
}

// Each kong took its replacement from one end of the wall.
Undrawn FindUndrawn(const SeatView& view) {
  int end = WallEnd(view.room());
  for (const Melds& melds : view.table().melds) {
    if (view.rules().replacements == Replacements::kFront ||
        view.rules().private_walls) {
      break;
    }
    end -= std::ranges::count_if(melds, &Meld::IsKong);
  }
  // A seat that is asked to declare has yet to draw its kong's replacement.
  end += view.table().phase == Phase::kReady && view.own().replacement &&
         end < WallEnd(view.room());
  const bool odd =
      view.rules().dead_stacks && (WallEnd(view.room()) - end) % 2 == 1;
  return {end - odd - view.table().tiles_left, end - odd, odd};
}

// The most tiles that a river can still gain where play goes on after a win, so
// that this seat and one other may share all the draws. Each needs a draw or a
// call of the seat's own, and to stay there, a draw by another seat after it.
// The last needs no such draw.
int MostDiscardsAfterWins(const SeatView& view, Seat seat) {
  const PublicState& table = view.table();
  int steps = table.tiles_left + kSetsInHand - table.melds[seat].size() + 1;
  if (view.offered()) {
    // A tile on offer is in the river, but has yet to stay there.
    steps -= table.offer.robbing ? KongFeeder(view.room(), table) == seat
                                 : table.offer.seat == seat;
  } else {
    // The seat whose turn it is has already drawn or called.
    steps += seat == (table.InOpening() ? table.dealer : view.seat());
  }
  return steps / 2;
}

// A snapshot may give one seat far more discards than the others. Play from it
// must not outgrow that seat's river.
Status CheckRiversHaveRoom(const SeatView& view) {
  const Room& room = view.room();
  const PublicState& table = view.table();
  for (Seat seat = 0; seat < room.players(); ++seat) {
    int turns = table.tiles_left;
    for (Seat caller = 0; caller < room.players(); ++caller) {
      // A call can skip only the seats between this one and the caller.
      const int skipped = room.StepsBetween(room.SeatAfter(seat), caller);
      turns += skipped * (kSetsInHand - table.melds[caller].size());
    }
    const int discards = static_cast<int>(table.rivers[seat].size());
    const int to_come = room.rules().after_win == AfterWin::kEnd
                            ? turns / room.players() + 2
                            : MostDiscardsAfterWins(view, seat);
    if (!table.IsOut(seat) && discards + to_come > table.rivers.capacity()) {
      return BadInput("seats[", seat, "]: cannot have ", discards,
                      " discards with ", table.tiles_left, " tiles left");
    }
  }
  return Ok();
}

// Where the indicator was turned up. If the roll is unknown, it is rolled until
// it agrees with whether the indicator has been drawn.
int GuessIndicatorPlace(const SeatView& view, Undrawn undrawn, Random& random) {
  constexpr int kMostRolls = 200;
  const PublicState& table = view.table();
  const auto place = [&](int roll) {
    return IndicatorPlace(view.room(), roll);
  };
  int roll = table.jing_roll;
  for (int rolls = 0; table.jing_roll == 0 && rolls < kMostRolls; ++rolls) {
    roll = 2 + random.Below(6);
    roll += random.Below(6);
    if (undrawn.Has(place(roll)) != table.indicator_taken) break;
  }
  // A host with a dead wall may show an indicator that we would have drawn.
  if (table.indicator_taken || table.tiles_left == 0) return place(roll);
  return std::clamp(place(roll), undrawn.front, undrawn.end - 1);
}

// Whether the dealer has yet to take its first turn.
bool IsBeforePlay(const SeatView& view) {
  return view.table().InOpening() ||
         (view.table().phase == Phase::kReady && view.rules().ready_at_deal);
}

// How many tiles another seat holds.
int HandSize(const SeatView& view, Seat seat) {
  const PublicState& table = view.table();
  // A seat that has had its sea-zone draw keeps that tile.
  const int sea_draws =
      view.in_sea() ? view.rules().sea_zone - 1 - table.tiles_left : 0;
  const bool drew = view.room().StepsBetween(seat, view.seat()) <= sea_draws ||
                    (IsBeforePlay(view) && seat == table.dealer);
  return kDealtTiles - 3 * table.melds[seat].size() + drew;
}

// Gives each face-down kong a kind of which all four are hidden.
StatusOr<Melds> WithKongsTurnedUp(const Melds& shown, KindSet barred,
                                  TileBag& hidden, Random& random) {
  Melds melds;
  for (Meld meld : shown) {
    if (meld.kind == MeldKind::kHiddenKong) {
      const KindSet kinds = hidden.AtLeast(kCopies) & ~barred;
      if (kinds == 0) {
        return BadInput("melds: no kind is left for a concealed kong");
      }
      meld = {
          MeldKind::kConcealedKong,
          static_cast<Tile>(NthSetBit(kinds, random.Below(CountKinds(kinds))))};
      hidden -= meld.Tiles();
    }
    melds.Add(meld);
  }
  return melds;
}

// Makes at random the opening choices of a seat whose turn has passed.
void ChooseUnseen(const SeatView& view, PrivateState& own, Random& random) {
  const int choices =
      view.table().phase == Phase::kExchange ? kTilesExchanged : 1;
  for (int i = 0; i < choices; ++i) {
    const Action choice = ActionsInOpening(view).Sample(random);
    if (choice.kind() == ActionKind::kVoid) {
      own.void_suit = VoidSuit(GroupOf(choice.tile()));
    } else {
      own.tiles.Remove(choice.tile());
      own.given.push_back(choice.tile());
    }
  }
}

}  // namespace

// First places the hidden tiles of which the seat knows something, and then
// deals the rest.
class Table::HiddenDealer {
 public:
  HiddenDealer(const SeatView& view, Table& table, Random& random, bool retry)
      : retry_(retry),
        view_(view),
        room_(view.room()),
        shown_(view.table()),
        undrawn_(FindUndrawn(view)),
        table_(table),
        random_(random),
        seen_(view.tiles() + shown_.face_up +
              (view.melds().Tiles() - shown_.melds[view.seat()].Tiles())) {
    if (shown_.phase == Phase::kExchange) {
      for (const Tile tile : view.own().given) seen_.Add(tile);
    }
    if (view.own().face_down != kNoTile) seen_.Add(view.own().face_down);
    hidden_ = seen_.Complement(room_.rules().tiles);
  }

  // The kind picked for one face-down kong may be all that is left for another.
  // So finish(dealer) is called after the first placing that works.
  template <typename Finish>
  static Status PlaceKnownTiles(const SeatView& view, Table& table,
                                Random& random, Finish finish) {
    constexpr int kMostDeals = 200;
    const Table before = table;
    Status status;
    for (int deals = 0; deals < kMostDeals; ++deals, table = before) {
      HiddenDealer dealer(view, table, random, deals > 0);
      status = dealer.PlaceKnownTiles();
      if (status.ok()) return finish(dealer);
    }
    return status;
  }

  HiddenHands LikelyHands() {
    // The rest of the deal goes on with `random_`, and must not echo these.
    Random random(StreamSeed(random_.state()));
    HiddenHands hands;
    for (int steps = 1; steps < room_.players(); ++steps) {
      const Seat seat = room_.SeatAfter(view_.seat(), steps);
      const SeatView other = table_.ViewOf(seat);
      hands[seat] = DealLikelyHand(other, view_.seat(), hidden_, random);
      hidden_ -= hands[seat] - other.tiles();
    }
    return hands;
  }

  Status DealRest(const HiddenHands& hands) {
    ZIMO_RETURN_IF_ERROR(PlaceHands(hands));
    // What a host's dead wall holds is left over in the pile.
    hidden_.AppendTo(pile_);
    random_.Shuffle(std::span(pile_.begin(), pile_.end()));
    FillWall();
    ZIMO_RETURN_IF_ERROR(FillHands());
    for (int steps = 1; steps < room_.players(); ++steps) {
      FinishSeat(room_.SeatAfter(view_.seat(), steps));
    }
    table_.held_back_ = undrawn_.holds_one_back && !pile_.empty();
    if (table_.held_back_ > 0) table_.wall_[undrawn_.end] = Take();
    return Ok();
  }

 private:
  Status PlaceKnownTiles() {
    table_.front_ = undrawn_.front;
    table_.wall_.fill(kNoTile);
    table_.indicator_place_ = kNoPlace;
    ZIMO_RETURN_IF_ERROR(PlaceKongOnOffer());
    if (room_.rules().jing) PlaceIndicators();
    return TurnUpKongs();
  }

  Status PlaceHands(const HiddenHands& hands) {
    for (int steps = 1; steps < room_.players(); ++steps) {
      const Seat seat = room_.SeatAfter(view_.seat(), steps);
      TileBag& tiles = table_.private_[seat].tiles;
      const TileBag added = hands[seat] - tiles;
      const int most = kDealtTiles - 3 * shown_.melds[seat].size();
      if (added.CountBeyond(hidden_) > 0 || hands[seat].size() > most) {
        return BadInput("hands: seat ", seat, " cannot hold ",
                        TilesText(hands[seat]));
      }
      tiles += added;
      hidden_ -= added;
    }
    return Ok();
  }

  // The maker of a direct kong that can be robbed holds the other three tiles.
  Status PlaceKongOnOffer() {
    const Seat feeder = KongFeeder(room_, shown_);
    if (feeder == kNobody) return Ok();
    const Offer offer = shown_.offer;
    const TileBag three = hidden_.Only(Kind(offer.tile));
    if (three.size() != kCopies - 1 ||
        HandSize(view_, offer.seat) < three.size()) {
      return BadInput("offer: seat ", offer.seat, " cannot hold three ",
                      TileText(offer.tile), " for its kong");
    }
    table_.kong_feeder_ = feeder;
    table_.private_[offer.seat].tiles = three;
    hidden_ -= three;
    return Ok();
  }

  void PlaceIndicators() {
    const int place = GuessIndicatorPlace(view_, undrawn_, random_);
    PlaceShownTile(shown_.indicator, shown_.indicator_taken ? kNoPlace : place);
    if (table_.wall_[place] != kNoTile) table_.indicator_place_ = place;
    PlaceShownTile(shown_.lower_indicator, place - 1);
  }

  void PlaceShownTile(Tile tile, int place) {
    if (tile == kNoTile || hidden_.Count(tile) == 0) return;
    if (undrawn_.Has(place)) {
      table_.wall_[place] = tile;
      hidden_.Remove(tile);
    } else if (seen_.Count(tile) == 0 && !retry_) {
      // It was drawn and has not turned up since, so another seat holds it. If
      // that deal failed, it may lie in a face-down kong instead.
      const Seat holder =
          room_.SeatAfter(view_.seat(), 1 + random_.Below(room_.players() - 1));
      TileBag& tiles = table_.private_[holder].tiles;
      if (tiles.size() >= HandSize(view_, holder)) return;
      tiles.Add(tile);
      hidden_.Remove(tile);
    }
  }

  Status TurnUpKongs() {
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      if (seat == view_.seat()) continue;
      PrivateState& other = table_.private_[seat];
      other.void_suit = shown_.void_suits[seat];
      const KindSet barred =
          other.void_suit.kinds() |
          (room_.rules().claim_wilds ? 0 : shown_.wild_kinds);
      ZIMO_ASSIGN_OR_RETURN(
          other.melds,
          WithKongsTurnedUp(shown_.melds[seat], barred, hidden_, random_));
    }
    return Ok();
  }

  void FillWall() {
    for (int place = undrawn_.front; place < room_.wall_size(); ++place) {
      const bool needed = undrawn_.Has(place) || place >= WallEnd(room_);
      if (needed && table_.wall_[place] == kNoTile) {
        table_.wall_[place] = Take();
      }
    }
  }

  Status FillHands() {
    for (int steps = 1; steps < room_.players(); ++steps) {
      const Seat seat = room_.SeatAfter(view_.seat(), steps);
      TileBag& tiles = table_.private_[seat].tiles;
      const int size = HandSize(view_, seat);
      while (tiles.size() < size && !pile_.empty()) tiles.Add(Take());
      if (tiles.size() != size) {
        return BadInput("tiles_left: ", shown_.tiles_left,
                        " leaves too few tiles for seat ", seat, "'s hand");
      }
    }
    return Ok();
  }

  // Gives another seat its drawn tile and the opening choices that it has made.
  void FinishSeat(Seat seat) {
    PrivateState& other = table_.private_[seat];
    // A winner that is out keeps a tile that it drew itself.
    if (shown_.states[seat] == SeatState::kOut &&
        shown_.won_on[seat].size() == 0 && !pile_.empty()) {
      other.drawn = Take();
      other.tiles.Add(other.drawn);
    }
    if (shown_.notes[seat].has_declared() && room_.rules().ready_face_down &&
        shown_.notes[seat].declared != Declared::kAtDeal && !pile_.empty()) {
      other.face_down = Take();
    }
    if (IsBeforePlay(view_) && shown_.phase != Phase::kExchange &&
        seat == shown_.dealer) {
      other.drawn = std::countr_zero(other.tiles.kinds());
    }
    if (shown_.InOpening() &&
        room_.StepsBetween(shown_.dealer, seat) <
            room_.StepsBetween(shown_.dealer, view_.seat())) {
      ChooseUnseen(table_.ViewOf(seat), other, random_);
    }
  }

  Tile Take() {
    const Tile tile = pile_[pile_.size() - 1];
    pile_.pop_back();
    return tile;
  }

  const bool retry_;
  const SeatView& view_;
  const Room& room_;
  const PublicState& shown_;
  const Undrawn undrawn_;
  Table& table_;
  Random& random_;
  TileBag seen_;
  TileBag hidden_;                     // Unseen, and not yet placed.
  SmallVector<Tile, kMaxTiles> pile_;  // What is left of those, shuffled.
};

Table Table::WithShownTiles(const Position& position, Random& random) {
  const SeatView view = position.view();
  const Room& room = view.room();
  const PublicState& shown = view.table();

  Table table(room, ShuffleDeal(room, random));
  table.ledger_ = Ledger(room, nullptr);
  table.public_ = shown;
  table.private_ = {};
  table.private_[view.seat()] = view.own();
  table.seat_ = view.seat();
  table.last_to_draw_ = view.offered() ? shown.offer.seat : view.seat();
  table.legal_ = position.by_rules();
  table.kong_is_prompt_ = true;
  table.held_back_ = 0;
  table.last_kong_ = {.just_made = shown.offer.after_kong ||
                                   (view.own().replacement &&
                                    !(room.rules().jing &&
                                      room.rules().indicator_is_replacement))};
  for (Seat seat = 0; seat < room.players(); ++seat) {
    if (shown.states[seat] == SeatState::kBroke
            ? shown.won_on[seat].size() > 0
            : shown.states[seat] != SeatState::kPlaying) {
      table.outcome_.winners |= 1 << seat;
    }
  }
  // A snapshot does not say who won first, so the lowest seat stands in.
  table.outcome_.first_winners =
      table.outcome_.winners & -table.outcome_.winners;
  // Void suits are named before the dealer's first turn, on which it could
  // neither win nor kong without a drawn tile.
  PrivateState& own = table.private_[view.seat()];
  if (shown.phase == Phase::kVoid && view.seat() == shown.dealer &&
      own.drawn == kNoTile &&
      (own.tiles.AtLeast(kCopies) != 0 ||
       WinsOnDraw(room, own.tiles, own.melds, shown.wild_kinds))) {
    own.drawn = std::countr_zero(own.tiles.kinds());
  }
  return table;
}

StatusOr<Table> Table::FromPosition(const Position& position,
                                    const HiddenHands& hands, Random& random) {
  ZIMO_RETURN_IF_ERROR(CheckRiversHaveRoom(position.view()));
  Table table = WithShownTiles(position, random);
  ZIMO_RETURN_IF_ERROR(HiddenDealer::PlaceKnownTiles(
      position.view(), table, random,
      [&](HiddenDealer& dealer) { return dealer.DealRest(hands); }));
  return table;
}

StatusOr<HiddenHands> Table::LikelyHands(const Position& position,
                                         const Random& random) {
  Random own = random;
  Table table = WithShownTiles(position, own);
  HiddenHands hands;
  ZIMO_RETURN_IF_ERROR(HiddenDealer::PlaceKnownTiles(
      position.view(), table, own, [&](HiddenDealer& dealer) {
        hands = dealer.LikelyHands();
        return Ok();
      }));
  return hands;
}

}  // namespace zimo
