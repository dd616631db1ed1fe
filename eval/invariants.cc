#include "eval/invariants.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/bits.h"
#include "env/notation.h"
#include "env/scoring/scorer.h"

namespace zimo {
namespace {

// Unlike a TileBag, it can hold a fifth copy.
using Counts = std::array<int, kKinds>;

void Count(const TileBag& tiles, Counts& counts) {
  for (int copies = 1; copies <= kCopies; ++copies) {
    for (const Tile tile : SetBits(tiles.AtLeast(copies))) ++counts[tile];
  }
}

}  // namespace

Status CheckTurn(const Table& table) {
  const Scores& scores = table.scores();
  if (std::accumulate(scores.begin(), scores.end(), Points{0}) != 0) {
    return Failure("the scores do not sum to zero");
  }
  if (table.seat_to_act() >= table.room().players()) {
    return Failure("an absent seat is to act");
  }
  const SeatView view = table.view();
  const int held = view.tiles().size() + 3 * view.melds().size();
  const PublicState& shown = view.table();
  int expected = view.offered() ? kDealtTiles : kDealtTiles + 1;
  if (shown.phase == Phase::kReady ||
      (shown.InOpening() && view.seat() != shown.dealer)) {
    --expected;
  }
  if (shown.phase == Phase::kExchange) expected -= view.own().given.size();
  if (shown.IsOut(view.seat())) return Failure("a seat that is out is to act");
  if (shown.InOpening() && shown.void_suits != decltype(shown.void_suits){}) {
    return Failure("a void suit is shown early");
  }
  if (held != expected) {
    return Failure("the seat to act holds ", held, " tiles");
  }
  if (table.legal().size() > kMaxLegalActions ||
      (table.legal().discards() & ~view.tiles().kinds()) != 0) {
    return Failure("these cannot all be legal: ", ActionsText(table.legal()));
  }
  return Ok();
}

Status CheckTiles(const Table& table) {
  const Room& room = table.room();
  const PublicState& shown = table.public_state();
  Counts face_up = {};
  Counts hidden = {};
  for (const Tile tile : table.undrawn()) ++hidden[tile];
  for (const Tile tile : table.set_aside()) ++hidden[tile];
  for (const Tile tile : table.held_back()) ++hidden[tile];
  for (Seat seat = 0; seat < room.players(); ++seat) {
    for (const Discard discard : shown.rivers[seat]) ++face_up[discard.tile()];
    Count(shown.melds[seat].Tiles(), face_up);
    Count(shown.won_on[seat], face_up);
    const PrivateState& own = table.ViewOf(seat).own();
    Count(own.tiles, hidden);
    if (own.face_down != kNoTile) ++hidden[own.face_down];
    Count(own.melds.Tiles() - shown.melds[seat].Tiles(), hidden);
    if (shown.phase != Phase::kExchange) continue;
    for (const Tile tile : own.given) ++hidden[tile];
  }
  const Offer offer = shown.offer;
  if (offer.robbing && Contains(shown.melds[offer.seat].pungs(), offer.tile)) {
    ++face_up[offer.tile];
  }
  for (Tile tile = 0; tile < kKinds; ++tile) {
    if (face_up[tile] != shown.face_up.Count(tile)) {
      return Failure("the face-up count of ", TileText(tile), " is wrong");
    }
    const int copies = face_up[tile] + hidden[tile];
    if (copies != (Contains(room.rules().tiles, tile) ? kCopies : 0)) {
      return Failure("there are ", copies, " of ", TileText(tile));
    }
  }
  return Ok();
}

Status CheckEnd(const Table& table, std::span<const Payment> payments) {
  const Outcome& outcome = table.outcome();
  const int players = table.room().players();
  // A table is done when it has no legal action, so that must be a real end.
  const AfterWin after_win = table.room().rules().after_win;
  const int winners = std::popcount(outcome.winners);
  const int enough = after_win == AfterWin::kEnd   ? 1
                     : after_win == AfterWin::kOut ? players - 1
                                                   : players + 1;
  const Rules& rules = table.room().rules();
  const PublicState& shown = table.public_state();
  bool can_draw =
      !table.undrawn().empty() && std::popcount(shown.SeatsIn(players)) > 1;
  for (Seat seat = 0; seat < players; ++seat) {
    const SeatNotes& notes = shown.notes[seat];
    can_draw &= !rules.private_walls || notes.wall_left > 0;
    if (rules.purse > 0 &&
        (notes.purse < 0 ||
         (notes.purse == 0) != (shown.states[seat] == SeatState::kBroke))) {
      return Failure("seat ", seat, " has a purse of ", notes.purse);
    }
  }
  if (winners < enough && can_draw) {
    return Failure("play stopped with too few winners and tiles left");
  }
  if (outcome.next.dealer >= players) {
    return Failure("an absent seat deals next");
  }
  Scores paid = {};
  unsigned paid_for_wins = 0;
  for (const Payment& payment : payments) {
    if (payment.points <= 0 || payment.from == payment.to ||
        std::max(payment.from, payment.to) >= players) {
      return Failure("seat ", payment.from, " pays seat ", payment.to, " ",
                     payment.points);
    }
    if (payment.reason == PaidFor::kWin) paid_for_wins |= 1U << payment.to;
    paid[payment.from] -= payment.points;
    paid[payment.to] += payment.points;
  }
  for (const Seat seat : SetBits(paid_for_wins ^ outcome.winners)) {
    // A room may value a win at nothing, or its rows or purses leave nothing.
    const bool may_be_unpaid = !rules.payments.empty() || rules.purse > 0;
    if (!outcome.Won(seat) ||
        (!may_be_unpaid &&
         ScoreWin(table.room(), table.WinOf(seat)).value != 0)) {
      return Failure("the winners are not the seats paid for a win");
    }
  }
  if (paid != table.scores()) {
    return Failure("the payments do not add up to the scores");
  }
  for (const Payment& payment : payments) {
    if (payment.working.empty() ||
        payment.working.back().result != payment.points) {
      return Failure("a payment's working does not come to its points");
    }
  }
  return Ok();
}

}  // namespace zimo
