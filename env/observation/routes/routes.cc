#include "env/observation/routes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "env/observation/features/choice_list.h"
#include "env/observation/features/table_features.h"
#include "env/observation/routes/route_lanes.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace {

using RouteChoices = std::array<RouteChoice, Routes::kSlots>;

// Bounds the work on a hand rich in wild tiles.
constexpr int kMostReadingsOfAWin = 256;

std::uint8_t PurseByte(const Rules& rules, const SeatNotes& notes) {
  if (rules.purse == 0) return 0;
  return std::min(32 * notes.purse / rules.purse, 255);
}

void DescribeSeats(const SeatView& view, RouteContext& out) {
  const Room& room = view.room();
  const Rules& rules = room.rules();
  const PublicState& table = view.table();
  out.room = room.digest().summary;
  out.seats_in = rules.players;
  if (!room.has_limits()) return;

  const PrivateState& own = view.own();
  out.seats_in = std::popcount(table.SeatsIn(rules.players));
  out.locked = table.states[view.seat()] == SeatState::kLocked;
  out.declared = view.notes().declared != Declared::kNo;
  out.barred = own.passed_win != kNoPassedWin || own.self_draw_only;
  out.purse = PurseByte(rules, view.notes());
  out.wall_left = view.notes().wall_left;
  out.round_wind[table.round_wind] = rules.round_winds;
  for (int i = 0; i + 1 < rules.players; ++i) {
    const Seat seat = room.SeatAfter(view.seat(), i + 1);
    out.opponent_declared[i] = table.notes[seat].declared != Declared::kNo;
    out.opponent_purse[i] = PurseByte(rules, table.notes[seat]);
    out.opponent_wins[i] = table.won_on[seat].size();
    if (const VoidSuit suit = table.void_suits[seat]; suit.named()) {
      out.same_void[i] = suit == own.void_suit;
    }
  }
}

// Each gift is described with the void suit that leaves the hand nearest a win.
void DescribeEachGift(const RouteSetting& setting, const SeatView& view,
                      RouteChoices& out) {
  Win holding = view.Holding();
  const KindSet gifts = view.legal().gives();
  if (!view.rules().void_suit) {
    DescribeEachDiscard(setting, holding, gifts, Choices(out));
    return;
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    holding.void_kinds = GroupKinds(suit);
    RouteChoices without = {};
    DescribeEachDiscard(setting, holding, gifts, Choices(without));
    for (int slot = 0; slot < CountKinds(gifts); ++slot) {
      const auto standing = [slot](const RouteChoices& choices) {
        return std::pair(choices[slot].common.hand.missing[0],
                         choices[slot].extras.void_tiles);
      };
      if (suit > 0 && standing(without) >= standing(out)) continue;
      out[slot].common.hand = without[slot].common.hand;
      out[slot].extras = without[slot].extras;
    }
  }
}

// The hand that any other action leaves, after its best discard if one is due.
void DescribeAction(const RouteSetting& setting, const SeatView& view,
                    Action action, RouteChoice& out) {
  Win holding = view.Holding();
  if (action.kind() == ActionKind::kVoid) {
    holding.void_kinds = GroupKinds(GroupOf(action.tile()));
  } else if (action == Action::Ready()) {
    holding.setting.declared = view.rules().ready_call == ReadyCall::kFirstTurn
                                   ? Declared::kFirstTurn
                                   : Declared::kInPlay;
  } else if (action != Action::Pass()) {
    const TileBag used = ApplyCall(action, view.table().offer.tile, 0,
                                   holding.hand, holding.melds);
    out.common.concealed_kong = used.size() == kCopies;
  } else if (!view.offered() && view.table().phase != Phase::kReady) {
    return;  // After a pass in the sea zone, the seat plays no more.
  }
  const KindSet discards =
      DiscardsIfDue(holding.hand) &
      DiscardableKinds(holding.hand, holding.wild_kinds,
                       view.rules().void_first ? holding.void_kinds : 0);
  DescribeOneHand(setting, holding, discards, out);
}

std::uint8_t PendingWinByte(const SeatView& view) {
  const Win win = view.PendingWin();
  if (win.tile == kNoTile) return 0;
  const Score score = ScoreFirstReadings(view.room(), win, kMostReadingsOfAWin);
  return view.room().routes().ValueByte(static_cast<float>(score.value));
}

void MarkKind(ActionKind kind, RouteChoice& out) {
  out.extras.is_void = kind == ActionKind::kVoid;
  out.extras.is_give = kind == ActionKind::kGive;
  out.extras.is_ready = kind == ActionKind::kReady;
  if (kind < ActionKind::kVoid) out.common.kind[static_cast<int>(kind)] = 1;
}

void MarkPaidTiles(const SeatView& view, ByteVector tiles, int slots,
                   RouteChoices& out) {
  const RoomDigest& digest = view.room().digest();
  const Tile indicator = view.table().indicator;
  if (digest.paid_kinds == 0 && indicator == kNoTile) return;
  const KindSet jing = view.room().JingKinds(indicator);
  for (int slot = 0; slot < slots; ++slot) {
    if (tiles[slot] < 0) continue;
    const auto tile = static_cast<Tile>(tiles[slot]);
    out[slot].extras.tile_pay = digest.tile_pay[tile];
    out[slot].extras.tile_is_marked = Contains(view.rules().marked_tiles, tile);
    out[slot].extras.tile_jing = Contains(jing, tile) + (tile == indicator);
  }
}

void MarkHonourFan(const SeatView& view, ByteVector tiles, int slots,
                   RouteChoices& out) {
  const SeatSetting setting = view.Holding().setting;
  for (int slot = 0; slot < slots; ++slot) {
    if (tiles[slot] < kEast) continue;
    const int wind = tiles[slot] - kEast;
    const int roles = (tiles[slot] >= kRedDragon) +
                      (wind == setting.seat_wind) +
                      (wind == setting.round_wind);
    out[slot].extras.pung_fan = std::max(2 * roles, 1);
  }
}

}  // namespace

void EncodeRoutes(const SeatView& view, Routes& out) {
  DistanceLanes wins;
  EncodeRoutesAndWins(view, out, wins);
}

void EncodeRoutesAndWins(const SeatView& view, Routes& out,
                         DistanceLanes& wins) {
  ClearBytes(out.context);
  out.choices = {};
  const HandSetting hands(view);
  const TableFeatures table(view, hands.unseen);
  table.DescribePlay(out.context);
  DescribeSeats(view, out.context);

  const ActionSet legal = view.legal();
  const ByteVector tiles = ListActions(view, out.actions);
  const int slots = legal.size();
  const Choices choices(out.choices);
  table.DescribeTiles(TileLanes(tiles), choices);
  if (view.room().has_limits()) table.MarkSafeTiles(tiles, slots, choices);

  const RouteSetting setting = {hands, table.unseen_counts(),
                                KindWeights(table.unseen_counts())};
  const int discards = CountKinds(legal.discards());
  if (discards > 0) {
    wins =
        DescribeEachDiscard(setting, view.Holding(), legal.discards(), choices);
  }
  if (legal.gives() != 0) DescribeEachGift(setting, view, out.choices);
#pragma GCC unroll 16
  for (int slot = 0; slot < Routes::kSlots; ++slot) {
    choices[slot].kind[static_cast<int>(ActionKind::kDiscard)] =
        slot < discards;
  }
  for (int slot = discards; slot < slots; ++slot) {
    const Action action(out.actions[slot]);
    RouteChoice& choice = out.choices[slot];
    if (action == Action::Win()) {
      out.context.win_value = choice.common.win_value = PendingWinByte(view);
    } else if (action.kind() != ActionKind::kGive) {
      DescribeAction(setting, view, action, choice);
    }
    MarkKind(action.kind(), choice);
  }
  MarkPaidTiles(view, tiles, slots, out.choices);
  if (view.rules().scoring == Scoring::kOfficial) {
    MarkHonourFan(view, tiles, slots, out.choices);
  }
  CompareChoices(choices, slots, out.context);
}

}  // namespace zimo
