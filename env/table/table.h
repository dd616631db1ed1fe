// One hand of mahjong, refereed. A table is a small value with no heap, so a
// copy is a saved position. Agents get its view(), never the table.
//
//   Table table(room, ShuffleDeal(room, random));
//   while (!table.done()) table.Apply(table.legal().Sample(random));
//   const Scores& scores = table.scores();

#ifndef ZIMO_ENV_TABLE_TABLE_H_
#define ZIMO_ENV_TABLE_TABLE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "base/prefetch.h"
#include "base/random.h"
#include "env/action.h"
#include "env/room.h"
#include "env/scoring/win.h"
#include "env/scoring/win_payment.h"
#include "env/table/deal.h"
#include "env/table/ledger.h"
#include "env/view/public_state.h"
#include "env/view/seat_view.h"

namespace zimo {

// Who has won so far, and once the hand is over, how it ended.
struct Outcome {
  bool drawn() const { return winners == 0; }
  bool Won(Seat seat) const { return ((winners >> seat) & 1) != 0; }

  // One bit a seat.
  std::uint8_t winners = 0;
  std::uint8_t first_winners = 0;  // Those who won first, on one tile.
  std::uint8_t feeders = 0;        // Those whose tile was won on.
  // Of the first win.
  bool self_draw = false;
  Seat payer = 0;  // Who fed it, if it was not self-drawn.
  Dealership next;
};

class Position;
struct Reckoning;

// By seat, some or all of its concealed tiles.
using HiddenHands = std::array<TileBag, kMaxPlayers>;

// A seat's wins in one hand. Only a locked hand can have more than one.
struct SeatWins {
  std::uint8_t count = 0;
  // Of the latest.
  Tile tile = kNoTile;
  Seat from = 0;  // The seat itself for a self-draw.
  WinWay way;
};

class Table {
 public:
  // Deals, and plays up to the first decision. The room must outlive the
  // table. Payments, a copy's too, are appended to `log` if there is one.
  Table(const Room& room, const Deal& deal,
        std::vector<Payment>* log = nullptr);
  // A table at that seat's decision, with nothing paid yet. The other seats
  // hold `hands`, and all else that the seat cannot see is dealt evenly. Seats
  // asked earlier about an offer passed.
  static StatusOr<Table> FromPosition(const Position& position,
                                      const HiddenHands& hands, Random& random);
  // Hands for that, which are likely given the play so far. Pass FromPosition
  // the generator as it is here, so that both guess other things alike.
  static StatusOr<HiddenHands> LikelyHands(const Position& position,
                                           const Random& random);

  const Room& room() const { return *room_; }
  bool done() const { return legal_.empty(); }

  Seat seat_to_act() const { return seat_; }
  const ActionSet& legal() const { return legal_; }
  SeatView view() const {
    return {*room_, public_, seat_, private_[seat_], legal_};
  }

  // Plays a legal action, and on to the next decision or the end.
  void Apply(Action action);

  // Everything paid so far in this hand.
  const Scores& scores() const { return ledger_.scores(); }
  const PublicState& public_state() const { return public_; }

  const Outcome& outcome() const { return outcome_; }
  const SeatWins& wins(Seat seat) const { return wins_[seat]; }

  // Hidden from the seats: for critics, records and tests.
  SeatView ViewOf(Seat seat) const {
    return {*room_, public_, seat, private_[seat]};
  }
  Win WinOf(Seat winner) const;  // Its latest.
  std::span<const Tile> undrawn() const {
    return {wall_.data() + front_, public_.tiles_left};
  }
  // Counted from the first of those, and so outside them once it is drawn. It
  // has a meaning only in a room with jing.
  int indicator_place() const { return indicator_place_ - front_; }
  // Bonus tiles, and then dead ones.
  std::span<const Tile> set_aside() const {
    const std::size_t count = TilesSetAside(room_->rules());
    return {wall_.data() + room_->wall_size() - count, count};
  }
  // With dead stacks, the tile that is kept for the next kong, if there is one.
  std::span<const Tile> held_back() const {
    return {wall_.data() + front_ + public_.tiles_left, held_back_};
  }
  // Those that a win now would turn over.
  std::span<const Tile> bonus_tiles() const {
    const int count = TilesTurnedOver(room_->rules());
    if (!TurnsFromWall(room_->rules())) return set_aside().first(count);
    return undrawn().first(std::min<int>(count, public_.tiles_left));
  }

  // Where the seats would stand to a win now, on `feeder`'s tile or nobody's.
  WinParties PartiesTo(Seat winner, Seat feeder) const;
  // Starts loading what a usual step reads. Rare rules read the notes too.
  void Prefetch(bool with_notes) const {
    PrefetchBytes(this, offsetof(Table, public_) + kUsualPublicBytes);
    if (with_notes) PrefetchBytes(&public_.notes, sizeof(public_.notes));
  }

  // Shuffles together every tile that the seat to act cannot see.
  void ReshuffleHiddenTiles(Random& random);

 private:
  // A kong's payments: each of `payers` paid `amount`.
  struct KongBill {
    std::uint16_t amount = 0;
    std::uint8_t payers = 0;
    Seat feeder = kNobody;
    bool just_made = false;  // Its replacement is the latest draw.
  };

  // Deals the hidden tiles for FromPosition, in from_snapshot.cc.
  class HiddenDealer;
  static Table WithShownTiles(const Position& position, Random& random);

  // Applies the settlement rows, in settler.h.
  friend class Settler;

  // The opening choices, in opening.cc.
  void BeginPhase(Phase phase);
  void Give(Tile tile);
  void NameVoidSuit(int suit);
  void AskReadyAtDeal(int steps);

  // The flow of play, in table.cc and usual_turn.h.
  void DealHands();
  void Draw(Seat seat, bool after_kong);
  void DrawInTurn(Seat seat);
  void ListActionsAfterDraw(Seat seat);
  void ListEveryActionAfterDraw();
  void PassInSea();
  void TakeTurn(Action action);
  bool DiscardAndOffer(Tile tile);
  void NotePassedWin(const Win& win);
  void NoteWinThrownAway(Tile tile);
  void NoteFollowing(Tile tile);
  void TakeFromWall(Seat seat, int place, bool after_kong);
  void DeclareKong(Action kong);
  void OfferToRob(Offer offer);
  void OpenOffer(Offer offer, unsigned seats);
  void Answer(Action action);
  unsigned SeatsThatMayClaim(Offer offer) const;
  unsigned SeatsThatMayWin(Offer offer) const;
  void AskFrom(int steps, unsigned seats);
  bool Ask(Seat seat);
  void CloseOffer();
  void TakeCall(Offer offer);
  void MakeKong(Seat maker, Tile tile);
  void ShowMelds(Seat seat);
  bool FollowsKong() const;
  void DeclareWins();
  void PlayOnAfterWins();

  // What rare rules add to that, in rare_rules.cc.
  void SetUpRareRules(const Deal& deal);
  void DrawUnderRareRules(Seat seat, bool after_kong);
  bool AskReadyBeforeDraw(Seat seat, bool after_kong);
  void DrawNow(Seat seat, bool after_kong);
  void AnswerReady(Action action);
  bool NoteDiscard(Tile tile);
  void NoteTurnTaken();
  void NoteClaim(Seat caller, Seat feeder, Tile tile);
  void NoteCall(Offer offer);
  void NoteKong(Seat maker, Tile tile, bool added);
  WinWay WithHiddenWays(Seat winner, const Win& win) const;

  // Payments and the hand's end, in settlement.cc.
  void Finish();
  void Pay(Seat from, Seat to, Points amount, PaidFor reason,
           const Working* working = nullptr);
  Reckoning ReckonNow() const;
  Seat NthPaid(Seat after, int nth) const;
  void PayKong(Seat maker, bool added);
  void PayWin(Seat winner);
  void PayJing(Tile indicator, PaidFor reason);
  void PayJingWithFeeders(Seat seat, Points each,
                          const std::array<Points, kMaxPlayers>& liable,
                          const Working* start);
  Dealership NextDealership() const;

  static constexpr std::uint8_t kNoPlace = 0xFF;

  const Room* room_;
  ActionSet legal_;
  bool rare_;  // Room::has_rare_rules, kept at hand.
  Seat seat_ = 0;
  Seat last_to_draw_ = 0;
  std::uint8_t front_ = 0;  // The wall's first remaining place.
  std::uint8_t indicator_place_ = kNoPlace;
  // The strongest call on the open offer so far, and who made it.
  Action call_;
  Seat caller_ = 0;
  // Whose discard a kong that can be robbed was made from.
  Seat kong_feeder_ = kNobody;
  std::uint8_t claimants_ = 0;   // One bit for each seat that has said `win`.
  bool kong_is_prompt_ = false;  // Its fourth tile has only just come.
  std::uint8_t held_back_ = 0;
  KongBill last_kong_;
  Outcome outcome_;
  Ledger ledger_;
  // The end of `public_`, and all after it, is seldom read. Keeping those bytes
  // together lets a batch of tables take less of the cache.
  std::array<PrivateState, kMaxPlayers> private_;
  std::array<Tile, kMaxTiles> wall_;
  PublicState public_;
  std::array<SeatWins, kMaxPlayers> wins_;
  // By maker and then payer: kong payments not returned, before base points.
  std::array<std::array<std::uint16_t, kMaxPlayers>, kMaxPlayers> kongs_paid_ =
      {};
};

static_assert(std::is_trivially_copyable_v<Table>);

}  // namespace zimo

#endif  // ZIMO_ENV_TABLE_TABLE_H_
