#include "env/observation/tensor.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/bits.h"
#include "base/wide_code.h"
#include "env/observation/with_players.h"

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

// Copied whole, the row would get x86's string instructions, which are slow to
// start.
inline void CopyInPieces(const TensorRow& from, TensorRow& to) {
  constexpr std::size_t kPiece = 32;
  static_assert(sizeof(TensorRow) % kPiece == 0);
#pragma GCC unroll 64
  for (std::size_t at = 0; at < sizeof(TensorRow); at += kPiece) {
    std::memcpy(reinterpret_cast<char*>(&to) + at,
                reinterpret_cast<const char*>(&from) + at, kPiece);
  }
}

// 1 for each member, and 0 for the other kinds.
inline void WriteKinds(KindSet kinds, KindBytes& out) {
  KindVectors::Of(kinds).WriteTo(out);
}

void WriteOwnTiles(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
  const PrivateState& own = view.own();
  for (int copies = 1; copies <= kCopies; ++copies) {
    WriteKinds(own.tiles.AtLeast(copies), out.hand[copies - 1]);
  }
  if (own.drawn != kNoTile) out.drawn[own.drawn] = 1;
  for (const Tile tile : SetBits(table.wild_kinds)) {
    const bool second =
        tile != table.indicator && !Contains(view.rules().wild_tiles, tile);
    out.wild[tile] = second ? 1 : 2;
  }
  KindVectors::CountsOf(view.Unseen()).WriteTo(out.unseen);
  for (const Tile tile : SetBits(own.no_pung)) out.barred[tile] += 1;
  for (const Tile tile : SetBits(own.no_kong)) out.barred[tile] += 2;
}

// Three vectors cover the kinds, if the last two overlap.
constexpr std::array kVectorStarts = {0, kVectorLanes, kKinds - kVectorLanes};

// By MeldKind, a meld's copies of each kind. Its own tile is in the middle, so
// reading from further back moves the meld to any tile.
constexpr auto kMeldCopies = [] {
  std::array<std::array<std::uint8_t, 2 * std::size_t{kKinds}>, 6> copies = {};
  const auto middle = [&](MeldKind kind) {
    return &copies[static_cast<int>(kind)][kKinds];
  };
  std::fill_n(middle(MeldKind::kChow), 3, 1);
  *middle(MeldKind::kPung) = 3;
  *middle(MeldKind::kKong) = *middle(MeldKind::kConcealedKong) = 4;
  return copies;
}();

// The lengths of melds and rivers cannot be predicted, and a loop that ends
// unexpectedly costs more than going through the empty places too.
void WriteMelds(const Melds& melds, int steps, TensorRow& out) {
#pragma GCC unroll 3
  for (const int kind : kVectorStarts) {
    ByteVector copies = {};
#pragma GCC unroll 4
    for (const Meld& meld : melds.slots()) {
      copies += LoadBytes(
          &kMeldCopies[static_cast<int>(meld.kind)][kKinds - meld.tile + kind]);
    }
    StoreBytes(copies, &out.melds[steps][kind]);
  }
  out.concealed_kongs[steps] = melds.Count(MeldKind::kConcealedKong) +
                               melds.Count(MeldKind::kHiddenKong);
  out.meld_count[steps] = melds.size();
}

// Where in a river each kind lies first and last, from 1. They are indexed by
// the tile plus one, so that the river's empty places fall on index 0.
struct RiverPlaces {
  using Places = std::array<std::uint8_t, 3 * kVectorLanes>;
  Places first;
  Places last;
};

void WriteRiver(const RiverPlaces& places, int size, int steps,
                TensorRow& out) {
  std::memcpy(&out.first_discarded[steps], &places.first[1], kKinds);
#pragma GCC unroll 3
  for (const int kind : kVectorStarts) {
    const ByteVector last = LoadBytes(&places.last[kind + 1]);
    const ByteVector recency =
        Max(last + Splat(kLatestRecency - size), Splat(1)) & (last != 0);
    StoreBytes(recency, &out.recency[steps][kind]);
  }
  out.discard_count[steps] = size;
}

template <int kPlayers>
void WriteSeats(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
  std::array<const Discard*, kPlayers> rivers;
  int longest = 0;
  for (Seat seat = 0; seat < kPlayers; ++seat) {
    rivers[seat] = table.rivers[seat].data();
    longest = std::max<int>(longest, table.rivers[seat].size());
  }
  // Where a kind lies twice in a river, the later write stands.
  std::array<RiverPlaces, kPlayers> places;
#pragma GCC unroll 4
  for (RiverPlaces& one : places) {
    one.first = {};
    one.last = {};
  }
  for (int up = 0, down = longest - 1; down >= 0; ++up, --down) {
#pragma GCC unroll 4
    for (Seat seat = 0; seat < kPlayers; ++seat) {
      places[seat].first[rivers[seat][down].tile_plus_one()] = down + 1;
      places[seat].last[rivers[seat][up].tile_plus_one()] = up + 1;
    }
  }

#pragma GCC unroll 4
  for (int steps = 0; steps < kPlayers; ++steps) {
    const Seat seat = SeatAfter<kPlayers>(view.seat(), steps);
    out.present[steps] = 1;
    out.discards[steps] = table.rivers.Counts(seat);
    WriteMelds(steps == 0 ? view.melds() : table.melds[seat], steps, out);
    WriteRiver(places[seat], table.rivers[seat].size(), steps, out);
  }
}

void WriteTable(const SeatView& view, TensorRow& __restrict out) {
  const PublicState& table = view.table();
  const Seat seat = view.seat();
  out.tiles_left.fill(table.tiles_left);
  out.dealing.fill(table.dealer == seat);
  out.seat[seat] = 1;
  out.dealer[view.room().StepsBetween(seat, table.dealer)] = 1;
  if (view.offered()) {
    out.offered[table.offer.tile] = 1;
    out.offer_seat[view.room().StepsBetween(seat, table.offer.seat)] = 1;
    out.robbing = table.offer.robbing;
  }
  out.replacement = view.own().replacement;
  out.in_sea = view.in_sea();
  out.indicator_shown = table.indicator != kNoTile && !table.indicator_taken;
  out.dealer_followed = table.dealer_followed;
  out.streak = std::min<int>(table.streak, kLargestNumber);
}

void WriteLegalActions(const ActionSet& legal, TensorRow& __restrict out) {
  WriteKinds(legal.discards(), out.legal_discard);
  WriteKinds(legal.kongs(), out.legal_kong);
  WriteKinds(legal.pungs(), out.legal_pung);
  WriteKinds(legal.chows(), out.legal_chow);
  out.legal_win.fill(legal.Has(Action::Win()));
  out.legal_pass = legal.Has(Action::Pass());
}

void WriteOptions(const Rules& rules, TensorRow& __restrict out) {
  WriteKinds(rules.tiles, out.in_play);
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
}

void WriteExtendedState(const SeatView& view, TensorRow& __restrict out) {
  const Rules& rules = view.rules();
  const PublicState& table = view.table();
  KindVectors safe_from;
  KindVectors won_on;
  for (int steps = 0; steps < rules.players; ++steps) {
    const Seat seat = view.room().SeatAfter(view.seat(), steps);
    out.out[steps] = table.IsOut(seat);
    out.locked[steps] = table.states[seat] == SeatState::kLocked;
    out.void_suit[steps] = table.void_suits[seat].suit() + 1;
    if (steps == 0) continue;
    const bool is_out = table.IsOut(seat);
    safe_from =
        safe_from +
        KindVectors::Of(is_out ? rules.tiles : table.void_suits[seat].kinds());
    won_on = won_on + KindVectors::Of(is_out ? 0 : table.won_on[seat].kinds());
  }
  safe_from.WriteTo(out.safe_from);
  won_on.WriteTo(out.won_on);
  WriteKinds(view.legal().gives(), out.legal_give);
  for (int suit = 0; suit < kSuits; ++suit) {
    out.legal_void[suit * kRanks] = view.legal().Has(Action::Void(suit));
  }
  WriteKinds(view.void_kinds(), out.own_void);
  for (const Tile tile : view.own().given) ++out.given[tile];
  out.after_kong = table.offer.after_kong;
  out.exchanging = table.phase == Phase::kExchange;
  out.naming_void = table.phase == Phase::kVoid;
  out.exchange_to = table.exchange_to;
  out.passed_win = std::min(view.own().passed_win, kLargestNumber - 1) + 1;

  out.cap = std::min(rules.cap, kLargestNumber);
  out.min_value = std::min(rules.min_value, kLargestNumber);
  out.patterns = rules.scoring == Scoring::kPatterns;
  out.exchange = rules.exchange;
  out.after_win = static_cast<std::uint8_t>(rules.after_win);
  out.bars_passed_wins = static_cast<std::uint8_t>(rules.passed_win);
  out.pair_258 = rules.pair_258;
  out.thirteen_orphans = rules.thirteen_orphans;
  out.hidden_kongs = rules.hidden_kongs;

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
    KindVectors::CountsOf(melds.Tiles()).WriteTo(out.melds[steps]);
  }
}

}  // namespace

void EncodeTensor(const SeatView& view, TensorRow& __restrict out) {
  RunWidest([&] {
    CopyInPieces(kBlankRow, out);
    WriteOwnTiles(view, out);
    WithPlayers(view.rules().players,
                [&]<int kPlayers>() { WriteSeats<kPlayers>(view, out); });
    WriteTable(view, out);
    WriteLegalActions(view.legal(), out);
    WriteOptions(view.rules(), out);
    if (view.room().has_extended_state()) WriteExtendedState(view, out);
  });
}

}  // namespace zimo
