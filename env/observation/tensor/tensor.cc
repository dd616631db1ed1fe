#include "env/observation/tensor.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

#include "base/bits.h"
#include "env/observation/row_writer.h"

namespace zimo {
namespace {

constexpr int kLatestRecency = 16;
// Keeps a rare, large number from swamping a network's other inputs.
constexpr int kLargestNumber = 64;

// What a row holds before anything about the room or the hand is written.
constexpr TensorRow kBlankRow = [] {
  TensorRow row = {};
  for (Tile tile = 0; tile < kEast; ++tile) {
    row.suits[GroupOf(tile)][tile] = 1;
    row.terminals[tile] = Contains(kTerminalKinds, tile);
    row.rank[tile] = RankOf(tile) + 1;
  }
  for (Tile tile = kEast; tile < kKinds; ++tile) row.honours[tile] = 1;
  return row;
}();

// 1 for each member, and 0 for the other kinds.
template <int kLanes>
void WriteKinds(KindSet kinds, KindBytes& out) {
  KindVectors<kLanes>::Of(kinds).WriteTo(out);
}

template <int kLanes>
void WriteOwnTiles(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
  const PrivateState& own = view.own();
#pragma GCC unroll 4
  for (int copies = 1; copies <= kCopies; ++copies) {
    WriteKinds<kLanes>(own.tiles.AtLeast(copies), out.hand[copies - 1]);
  }
  if (own.drawn != kNoTile) out.drawn[own.drawn] = 1;
  for (const Tile tile : SetBits(table.wild_kinds)) {
    const bool second =
        tile != table.indicator && !Contains(view.rules().wild_tiles, tile);
    out.wild[tile] = second ? 1 : 2;
  }
  KindVectors<kLanes>::CountsOf(view.Unseen()).WriteTo(out.unseen);
  for (const Tile tile : SetBits(own.no_pung)) out.barred[tile] += 1;
  for (const Tile tile : SetBits(own.no_kong)) out.barred[tile] += 2;
}

// Three vectors cover the kinds, if the last two overlap.
constexpr std::array kVectorStarts = {0, kVectorLanes, kKinds - kVectorLanes};

// For each MeldKind, a meld's copies of each kind. Its own tile is at
// MeldPlace, so reading from further back moves the meld to any tile.
constexpr std::size_t MeldPlace(MeldKind kind) {
  return 64 * (static_cast<std::size_t>(kind) + 1);
}
constexpr auto kMeldCopies = [] {
  std::array<std::uint8_t, MeldPlace(MeldKind::kHiddenKong) + kKinds> copies =
      {};
  std::fill_n(&copies[MeldPlace(MeldKind::kChow)], 3, 1);
  copies[MeldPlace(MeldKind::kPung)] = 3;
  copies[MeldPlace(MeldKind::kKong)] = kCopies;
  copies[MeldPlace(MeldKind::kConcealedKong)] = kCopies;
  return copies;
}();

// The number of melds cannot be predicted, and a loop that ends unexpectedly
// costs more than going through the empty places too.
template <int kLanes>
void WriteMelds(const Melds& melds, int steps, TensorRow& __restrict out) {
  KindVectors<kLanes> copies;
  int concealed_kongs = 0;
#pragma GCC unroll 4
  for (const Meld& meld : melds.slots()) {
    copies +=
        KindVectors<kLanes>::At(&kMeldCopies[MeldPlace(meld.kind) - meld.tile]);
    concealed_kongs += static_cast<unsigned>(meld.kind) /
                       static_cast<unsigned>(MeldKind::kConcealedKong);
  }
  copies.WriteTo(out.melds[steps]);
  out.concealed_kongs[steps] = concealed_kongs;
  out.meld_count[steps] = melds.size();
}

template <int kLanes>
void WriteRiver(const Rivers& rivers, Seat seat, int steps,
                TensorRow& __restrict out) {
  using Kinds = KindVectors<kLanes>;
  Kinds::At(rivers.Counts(seat).data()).WriteTo(out.discards[steps]);
  Kinds::At(rivers.FirstPlaces(seat).data())
      .WriteTo(out.first_discarded[steps]);
  const auto size = static_cast<int>(rivers[seat].size());
#pragma GCC unroll 3
  for (const int kind : kVectorStarts) {
    const ByteVector last = LoadBytes(&rivers.LastPlaces(seat)[kind]);
    const ByteVector recency =
        Max(last + Splat(kLatestRecency - size), Splat(1)) & (last > 0);
    StoreBytes(recency, &out.recency[steps][kind]);
  }
  out.discard_count[steps] = size;
}

template <int kLanes, int kPlayers>
void WriteSeats(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
#pragma GCC unroll 4
  for (int steps = 0; steps < kPlayers; ++steps) {
    const Seat seat = SeatAfter<kPlayers>(view.seat(), steps);
    WriteMelds<kLanes>(steps == 0 ? view.melds() : table.melds[seat], steps,
                       out);
    WriteRiver<kLanes>(table.rivers, seat, steps, out);
  }
  for (int absent = kPlayers; absent < kMaxPlayers; ++absent) {
    out.melds[absent] = out.discards[absent] = {};
    out.first_discarded[absent] = out.recency[absent] = {};
  }
}

template <int kPlayers>
void WriteTable(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
  const Seat seat = view.seat();
  out.tiles_left.fill(table.tiles_left);
  out.dealing.fill(table.dealer == seat);
  out.seat[seat] = 1;
  out.dealer[StepsBetween<kPlayers>(seat, table.dealer)] = 1;
  if (view.offered()) {
    out.offered[table.offer.tile] = 1;
    out.offer_seat[StepsBetween<kPlayers>(seat, table.offer.seat)] = 1;
    out.robbing = table.offer.robbing;
  }
  out.replacement = view.own().replacement;
  out.in_sea = view.in_sea();
  out.indicator_shown = table.indicator != kNoTile && !table.indicator_taken;
  out.dealer_followed = table.dealer_followed;
  out.streak = std::min<int>(table.streak, kLargestNumber);
}

template <int kLanes>
void WriteLegalActions(const ActionSet& legal, TensorRow& __restrict out) {
  WriteKinds<kLanes>(legal.discards(), out.legal_discard);
  if (legal == ActionSet::Discards(legal.discards())) return;
  WriteKinds<kLanes>(legal.kongs(), out.legal_kong);
  WriteKinds<kLanes>(legal.pungs(), out.legal_pung);
  WriteKinds<kLanes>(legal.chows(), out.legal_chow);
  out.legal_win.fill(legal.Has(Action::Win()));
  out.legal_pass = legal.Has(Action::Pass());
}

void WriteOptions(const Room& room, TensorRow& __restrict out) {
  const Rules& rules = room.rules();
  WriteKinds<kVectorLanes>(rules.tiles, out.in_play);
  std::fill_n(out.present.begin(), rules.players, 1);
  out.players = rules.players;
  out.no_pung_zone = std::min(rules.no_pung_zone, kLargestNumber);
  out.min_suit_tiles = rules.min_suit_tiles;
  out.sea_zone = rules.sea_zone;
  out.bonus_tiles = rules.bonus_tiles;

  out.chow = rules.chow;
  out.pung = rules.pung;
  out.direct_kong = rules.direct_kong;
  out.added_kong = rules.added_kong;
  out.concealed_kong = rules.concealed_kong;
  out.pass_blocks_pung = rules.pass_blocks_pung;
  out.pung_forfeits_kong = rules.pung_forfeits_kong;
  out.discard_wins = rules.discard_wins;
  out.rob_kongs = rules.rob_kongs;
  out.multiple_winners = rules.multiple_winners;
  out.seven_pairs = rules.seven_pairs;
  out.dealer_rotates = rules.next_dealer == NextDealer::kRotate;
  out.follow_pays = rules.follow_payment > 0;
  out.follow_loses_deal = rules.follow_loses_deal;
  out.jing = rules.jing;
  out.lower_jing = rules.lower_jing;
  out.zui = rules.scoring == Scoring::kZui;
  out.raised = rules.raised;
  out.last_tile = rules.last_tile;
  out.self_draw_bonus = rules.self_draw_bonus == SelfDrawBonus::kAlways;
  out.bonus_mode = rules.bonus_mode == BonusMode::kDealer;
  out.dealer_doubles = rules.dealer_doubles;
  out.streak_bonus = rules.streak_bonus;

  out.stake = std::min(rules.stake, kLargestNumber);
  out.dealer_extra = std::min(rules.dealer_extra, kLargestNumber);
  out.self_draw_extra = std::min(rules.self_draw_extra, kLargestNumber);
  out.self_draw_multiplier = rules.self_draw_multiplier - 1;
  out.bonus_effect = static_cast<std::uint8_t>(rules.bonus_effect);
  out.kong_feeder_pays_all = rules.kong_feeder_pays_all;
  out.ready_check = rules.ready_check;
  if (!room.has_extended_state()) return;

  out.cap = std::min(rules.cap, kLargestNumber);
  out.min_value = std::min(rules.min_value, kLargestNumber);
  out.patterns = rules.scoring == Scoring::kPatterns;
  out.exchange = rules.exchange;
  out.after_win = static_cast<std::uint8_t>(rules.after_win);
  out.bars_passed_wins = static_cast<std::uint8_t>(rules.passed_win);
  out.pair_258 = rules.pair_258;
  out.thirteen_orphans = rules.thirteen_orphans;
  out.hidden_kongs = rules.hidden_kongs;
}

template <int kLanes, int kPlayers>
void WriteExtendedState(const SeatView& view, TensorRow& __restrict out) {
  const Rules& rules = view.rules();
  const PublicState& table = view.table();
  KindVectors<kLanes> safe_from;
  KindVectors<kLanes> won_on;
#pragma GCC unroll 4
  for (int steps = 0; steps < kPlayers; ++steps) {
    const Seat seat = SeatAfter<kPlayers>(view.seat(), steps);
    out.out[steps] = table.IsOut(seat);
    out.locked[steps] = table.states[seat] == SeatState::kLocked;
    out.void_suit[steps] = table.void_suits[seat].suit() + 1;
    if (steps == 0) continue;
    const bool is_out = table.IsOut(seat);
    safe_from += KindVectors<kLanes>::Of(
        is_out ? rules.tiles : table.void_suits[seat].kinds());
    won_on += KindVectors<kLanes>::Of(is_out ? 0 : table.won_on[seat].kinds());
  }
  safe_from.WriteTo(out.safe_from);
  won_on.WriteTo(out.won_on);
  WriteKinds<kLanes>(view.legal().gives(), out.legal_give);
  for (int suit = 0; suit < kSuits; ++suit) {
    out.legal_void[suit * kRanks] = view.legal().Has(Action::Void(suit));
  }
  WriteKinds<kLanes>(view.void_kinds(), out.own_void);
  for (const Tile tile : view.own().given) ++out.given[tile];
  out.after_kong = table.offer.after_kong;
  out.exchanging = table.phase == Phase::kExchange;
  out.naming_void = table.phase == Phase::kVoid;
  out.exchange_to = table.exchange_to;
  out.passed_win = std::min(view.own().passed_win, kLargestNumber - 1) + 1;

  out.spare_flags[0] = view.legal().Has(Action::Ready());
  if (!rules.honour_runs) return;
  for (const Tile run : SetBits(kHonourRunNames)) {
    out.legal_chow[run] = view.legal().Has(Action::Chow(run));
  }
  // WriteMelds took a run of winds for three kinds in a row.
  for (int steps = 0; steps < rules.players; ++steps) {
    const Melds& melds =
        steps == 0 ? view.melds()
                   : table.melds[view.room().SeatAfter(view.seat(), steps)];
    KindVectors<kLanes>::CountsOf(melds.Tiles()).WriteTo(out.melds[steps]);
  }
}

template <int kLanes, int kPlayers>
class TensorWriter {
 public:
  explicit TensorWriter(const Room& room)
      : is_extended_(room.has_extended_state()) {
    CopyBytes<kLanes, sizeof(TensorRow)>(&kBlankRow, &blank_);
    WriteOptions(room, blank_);
  }

  void Write(const SeatView& view, TensorRow& __restrict out) const {
    // The other channels are written whole.
    CopyBlank<offsetof(TensorRow, drawn), offsetof(TensorRow, melds)>(out);
    CopyBlank<offsetof(TensorRow, legal_kong), sizeof(TensorRow)>(out);
    WriteOwnTiles<kLanes>(view, out);
    WriteSeats<kLanes, kPlayers>(view, out);
    WriteTable<kPlayers>(view, out);
    WriteLegalActions<kLanes>(view.legal(), out);
    if (is_extended_) WriteExtendedState<kLanes, kPlayers>(view, out);
  }

 private:
  // From the start of a vector, since a store across two takes twice as long.
  template <int kBegin, int kEnd>
  void CopyBlank(TensorRow& out) const {
    constexpr int kFrom = kBegin - kBegin % WideBytes<kLanes>::kBytes;
    CopyBytes<kLanes, kEnd - kFrom>(
        reinterpret_cast<const char*>(&blank_) + kFrom,
        reinterpret_cast<char*>(&out) + kFrom);
  }

  const bool is_extended_;
  alignas(kLanes) TensorRow blank_;  // With the room's options.
};

}  // namespace

void EncodeTensorOfEach(std::span<const SeatView> views, TensorRow* rows) {
  WriteRows<TensorWriter>(views, rows);
}

}  // namespace zimo
