#include "env/table/table.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/bits.h"
#include "env/scoring/scorer.h"
#include "env/table/settler.h"
#include "env/table/usual_turn.h"
#include "env/table/wall_places.h"
#include "env/view/calls.h"
#include "env/view/legal_actions.h"
#include "env/view/seat_history.h"

namespace zimo {

namespace {

// With the suits in the order characters, bamboo, dots.
Tile LowestTile(KindSet kinds) {
  const KindSet before_dots = kinds & (GroupKinds(0) | GroupKinds(2));
  return std::countr_zero(before_dots != 0 ? before_dots : kinds);
}

}  // namespace

// Rare paths are marked noinline, so that a plain discard and draw need not set
// up their stack frames.

Table::Table(const Room& room, const Deal& deal, std::vector<Payment>* log)
    : room_(&room),
      rare_(room.has_rare_rules()),
      ledger_(room, log),
      wall_(deal.wall) {
  const Rules& rules = room.rules();
  public_.rivers.ShareAmong(rules.players);
  public_.dealer = deal.dealership.dealer;
  public_.streak = deal.dealership.streak;
  public_.tiles_left = room.wall_size() - TilesSetAside(rules);
  public_.exchange_to = deal.exchange_to;
  public_.wild_kinds = rules.wild_tiles;
  if (rules.jing) {
    indicator_place_ = IndicatorPlace(room, deal.jing_roll);
    public_.jing_roll = deal.jing_roll;
    public_.indicator = wall_[indicator_place_];
    public_.wild_kinds = room.WildKinds(public_.indicator);
  }
  DealHands();
  if (room.has_rare_rules()) {
    SetUpRareRules(deal);
  } else {
    Draw(public_.dealer, /*after_kong=*/false);
  }
  if (rules.lower_jing) {
    public_.lower_indicator = wall_[indicator_place_ - 1];
    PayJing(public_.lower_indicator, PaidFor::kLowerJing);
  }
  if (rules.exchange || rules.void_suit || rules.ready_at_deal) {
    BeginPhase(Phase::kExchange);
  }
}

void Table::Apply(Action action) {
  assert(legal_.Has(action));
  // Most actions are discards, and the action is at hand before the phase is.
  if (action.id() < kKinds) {
    const Tile tile = action.id();
    const bool is_face_down = rare_ && NoteDiscard(tile);
    if (!is_face_down && DiscardAndOffer(tile)) return;
    return DrawInTurn(room_->SeatAfter(seat_));
  }
  if (public_.phase == Phase::kExchange) return Give(action.tile());
  if (public_.phase == Phase::kOffer) return Answer(action);
  if (public_.phase == Phase::kVoid) {
    return NameVoidSuit(GroupOf(action.tile()));
  }
  if (public_.phase == Phase::kReady) return AnswerReady(action);
  TakeTurn(action);
}

Win Table::WinOf(Seat winner) const {
  const PrivateState& own = private_[winner];
  Win win = ViewOf(winner).Holding(
      own.drawn == kNoTile ? own.tiles : own.tiles.Without(own.drawn),
      own.melds, wins_[winner].way);
  win.tile = wins_[winner].tile;
  win.setting.fed_by_dealer =
      !win.way.self_draw && wins_[winner].from == public_.dealer;
  return win;
}

// Plays a win, a kong, a ready call or a sea-zone pass. Discards go to
// DiscardAndOffer.
[[gnu::noinline]] void Table::TakeTurn(Action action) {
  if (rare_) NoteTurnTaken();
  if (action == Action::Ready()) {
    public_.notes[seat_].declared = Declared::kDeclaring;
    legal_ = LegalActions(ViewOf(seat_));
  } else if (action == Action::Win()) {
    claimants_ = 1 << seat_;
    DeclareWins();
  } else if (action == Action::Pass()) {
    PassInSea();
  } else {
    DeclareKong(action);
  }
}

// Three rounds of four tiles a seat, then one round of one.
void Table::DealHands() {
  const int players = room_->players();
  for (int steps = 0; steps < players; ++steps) {
    TileBag tiles;
    for (int round = 0; round < 3; ++round) {
      const int first = 4 * (round * players + steps);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) tiles.Add(wall_[first + i]);
    }
    tiles.Add(wall_[12 * players + steps]);
    private_[room_->SeatAfter(public_.dealer, steps)].tiles = tiles;
  }
  front_ = kDealtTiles * players;
  public_.tiles_left -= front_;
}

[[gnu::always_inline]] inline void Table::Draw(Seat seat, bool after_kong) {
  --public_.tiles_left;
  const bool from_back =
      after_kong && room_->rules().replacements == Replacements::kBack;
  TakeFromWall(seat, from_back ? front_ + public_.tiles_left : front_++,
               after_kong);
  ListActionsAfterDraw(seat);
}

[[gnu::noinline]] void Table::ListEveryActionAfterDraw() {
  const SeatView view = ViewOf(seat_);
  legal_ = rare_ ? ActionsUnderRareRules(view) : ActionsAfterDraw(view);
  // Only a sea-zone draw can leave a seat with nothing to decide.
  if (legal_.empty()) PassInSea();
}

void Table::DrawInTurn(Seat seat) {
  if (rare_) return DrawUnderRareRules(seat, /*after_kong=*/false);
  if (public_.tiles_left == 0) [[unlikely]] {
    return Finish();
  }
  while (public_.IsOut(seat)) [[unlikely]] {
    seat = room_->SeatAfter(seat);
  }
  Draw(seat, /*after_kong=*/false);
}

void Table::PassInSea() {
  private_[seat_].drawn = kNoTile;
  DrawInTurn(room_->SeatAfter(seat_));
}

void Table::NotePassedWin(const Win& win) {
  if (room_->rules().passed_win == PassedWin::kFree) return;
  const Score score = ScoreWin(*room_, win);
  int& passed = private_[seat_].passed_win;
  if (score.wins) passed = std::max(passed, score.count);
}

[[gnu::noinline]] void Table::DeclareKong(Action kong) {
  const Tile tile = kong.tile();
  // A kong among the dealt tiles is made as soon as it can be.
  kong_is_prompt_ = tile == private_[seat_].drawn ||
                    (rare_ && IsFirstTurn(*room_, public_, seat_));
  private_[seat_].drawn = kNoTile;
  private_[seat_].replacement = false;
  kong_feeder_ = kNobody;
  if (Contains(public_.melds[seat_].pungs(), tile)) {
    private_[seat_].tiles.Remove(tile);
    public_.face_up.Add(tile);
    OfferToRob({tile, seat_, /*robbing=*/true, FollowsKong()});
  } else {
    MakeKong(seat_, tile);
  }
}

void Table::OfferToRob(Offer offer) {
  OpenOffer(offer, SeatsThatMayClaim(offer));
}

[[gnu::noinline]] void Table::OpenOffer(Offer offer, unsigned seats) {
  public_.phase = Phase::kOffer;
  public_.offer = offer;
  call_ = Action::Pass();
  AskFrom(1, seats);
}

[[gnu::noinline]] unsigned Table::SeatsThatMayWin(Offer offer) const {
  unsigned seats = 0;
  for (int steps = 1; steps < room_->players(); ++steps) {
    const Seat seat = room_->SeatAfter(offer.seat, steps);
    const HandOutline outline(private_[seat].tiles, public_.wild_kinds);
    seats |= unsigned{outline.With(offer.tile).MayBeComplete(*room_)} << seat;
  }
  return seats;
}

// Asks the next of those seats that can claim, `steps` or more after the
// offerer.
void Table::AskFrom(int steps, unsigned seats) {
  const int players = room_->players();
  // Doubled, the bits can be read in order of play from any seat.
  const unsigned by_steps = (seats | seats << players) >> public_.offer.seat;
  for (const int after :
       SetBits(by_steps & ((1U << players) - (1U << steps)))) {
    if (Ask(room_->SeatAfter(public_.offer.seat, after))) return;
  }
  CloseOffer();
}

// False if the seat has no claim, and so nothing to decide.
inline bool Table::Ask(Seat seat) {
  if (public_.offer.robbing && seat == kong_feeder_) return false;
  const ActionSet claims =
      rare_ ? LegalActions(ViewOf(seat)) : ActionsOnOffer(ViewOf(seat));
  if (claims.empty()) return false;
  seat_ = seat;
  legal_ = claims;
  return true;
}

[[gnu::noinline]] void Table::Answer(Action action) {
  const Rules& rules = room_->rules();
  const Tile tile = public_.offer.tile;
  if (action != Action::Win() && legal_.Has(Action::Win())) {
    NotePassedWin(view().PendingWin());
    private_[seat_].self_draw_only =
        rules.ready_pass_bars && view().notes().has_declared();
  }
  if (rules.passed_kong_bars && legal_.kongs() != 0) {
    private_[seat_].no_kong |= Kind(tile);
  }
  if (action == Action::Pass()) {
    if (rules.pass_blocks_pung && legal_.Has(Action::Pung(tile))) {
      private_[seat_].no_pung |= Kind(tile);
    }
  } else if (action == Action::Win()) {
    if (rules.multiple_winners || claimants_ == 0) claimants_ |= 1 << seat_;
  } else {
    // Only the first seat asked can chow, so a later call always beats it.
    call_ = action;
    caller_ = seat_;
  }
  AskFrom(room_->StepsBetween(public_.offer.seat, seat_) + 1,
          SeatsThatMayClaim(public_.offer));
}

inline void Table::CloseOffer() {
  const Offer offer = public_.offer;
  if (claimants_ != 0) return DeclareWins();
  public_.offer = {};
  if (offer.robbing) {
    MakeKong(offer.seat, offer.tile);
  } else if (call_ == Action::Pass()) {
    DrawInTurn(room_->SeatAfter(offer.seat));
  } else if (call_.kind() == ActionKind::kKong) {
    kong_feeder_ = offer.seat;
    if (!room_->rules().rob_direct_kongs) return MakeKong(caller_, offer.tile);
    OfferToRob({offer.tile, caller_, /*robbing=*/true});
  } else {
    TakeCall(offer);
  }
}

void Table::TakeCall(Offer offer) {
  PrivateState& own = private_[caller_];
  const Rules& rules = room_->rules();
  if (rules.pung_forfeits_kong && call_.kind() == ActionKind::kPung &&
      rules.direct_kong && Contains(own.tiles.AtLeast(3), offer.tile)) {
    own.no_kong |= Kind(offer.tile);
  }
  public_.rivers.Pop(offer.seat);
  public_.face_up +=
      ApplyCall(call_, offer.tile, room_->StepsBetween(caller_, offer.seat),
                own.tiles, own.melds);
  ShowMelds(caller_);
  if (rules.passed_win == PassedWin::kByValue && rules.call_lifts_win_bar) {
    own.passed_win = kNoPassedWin;
  }
  last_kong_.just_made = false;
  public_.phase = Phase::kTurn;
  seat_ = caller_;
  if (rare_) return NoteCall(offer);
  legal_ = ActionsAfterCall(ViewOf(seat_));
}

// The kong stands: nobody could rob it, or nobody chose to.
void Table::MakeKong(Seat maker, Tile tile) {
  PrivateState& own = private_[maker];
  const bool direct = kong_feeder_ != kNobody;
  const bool added = Contains(own.melds.pungs(), tile);
  if (direct) public_.rivers.Pop(kong_feeder_);
  ApplyCall(Action::Kong(tile), direct ? tile : kNoTile,
            direct ? room_->StepsBetween(maker, kong_feeder_) : 0, own.tiles,
            own.melds);
  ShowMelds(maker);
  if (direct || added || !room_->rules().hidden_kongs) {
    public_.face_up += TileBag::AllOf(Kind(tile));
  }
  PayKong(maker, added);
  if (!rare_) return Draw(maker, /*after_kong=*/true);
  NoteKong(maker, tile, added);
  DrawUnderRareRules(maker, /*after_kong=*/true);
}

void Table::ShowMelds(Seat seat) {
  const Melds& melds = private_[seat].melds;
  public_.melds[seat] =
      room_->rules().hidden_kongs ? melds.WithKongsHidden() : melds;
}

// The claimants win, on the offer or else on the tile just drawn.
void Table::DeclareWins() {
  const Offer offer = public_.offer;
  const bool self_draw = offer.tile == kNoTile;
  if (outcome_.drawn()) {
    outcome_.first_winners = claimants_;
    outcome_.self_draw = self_draw;
    outcome_.payer = offer.seat;
  }
  outcome_.winners |= claimants_;
  if (!self_draw) outcome_.feeders |= 1 << offer.seat;
  for (int nth = 0; nth < room_->players(); ++nth) {
    const Seat winner = NthPaid(offer.seat, nth);
    if (((claimants_ >> winner) & 1) == 0) continue;
    const Win win = ViewOf(winner).PendingWin();
    SeatWins& wins = wins_[winner];
    wins = {static_cast<std::uint8_t>(wins.count + 1), win.tile,
            self_draw ? winner : offer.seat, WithHiddenWays(winner, win)};
    PayWin(winner);
  }
  Settler(*this).Settle({Moment::kWin});
  if (room_->rules().after_win == AfterWin::kEnd) return Finish();
  PlayOnAfterWins();
}

void Table::PlayOnAfterWins() {
  const Offer offer = public_.offer;
  const bool locks = room_->rules().after_win == AfterWin::kLocked;
  // The winners, first and last in order of play from the tile's seat.
  Seat first = kNobody;
  Seat last = seat_;
  for (int steps = 1; steps <= room_->players(); ++steps) {
    const Seat seat = room_->SeatAfter(offer.seat, steps);
    if (((claimants_ >> seat) & 1) == 0) continue;
    if (first == kNobody) first = seat;
    last = seat;
    if (public_.IsOut(seat)) continue;  // A settlement has emptied its purse.
    public_.states[seat] = locks ? SeatState::kLocked : SeatState::kOut;
  }

  if (offer.tile != kNoTile) {
    // The tile of an added kong is in no river.
    const Seat river = offer.robbing ? kong_feeder_ : offer.seat;
    if (river != kNobody) public_.rivers.Pop(river);
    public_.won_on[first].Add(offer.tile);
  } else if (locks) {
    PrivateState& own = private_[first];
    if (wins_[first].way.heavenly && room_->rules().heavenly_lays_lowest) {
      own.drawn = wins_[first].tile = LowestTile(own.tiles.kinds());
    }
    own.tiles.Remove(own.drawn);
    public_.face_up.Add(own.drawn);
    public_.won_on[first].Add(own.drawn);
    own.drawn = kNoTile;
    own.replacement = false;
  }
  if (room_->rules().after_winners == AfterWinners::kFeeder && first != last) {
    last = offer.seat;
  }
  public_.offer = {};
  claimants_ = 0;
  if (std::has_single_bit(public_.SeatsIn(room_->players()))) return Finish();
  DrawInTurn(room_->SeatAfter(last));
}

}  // namespace zimo
