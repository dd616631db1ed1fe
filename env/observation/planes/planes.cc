#include "env/observation/planes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "base/bits.h"
#include "env/observation/row_writer.h"

namespace zimo {
namespace {

// The row's bytes from `seat` on that are copies of a PublicState's from
// `streak` on, which one shuffle moves. Adding one turns kNoTile into 0.
constexpr auto kShown = [] {
  struct {
    std::array<std::int8_t, kVectorLanes> places = {};
    std::array<std::int8_t, kVectorLanes> added = {};
  } shown;
  const auto copy = [&](std::size_t to, std::size_t from, bool is_tile) {
    to -= offsetof(Planes, seat);
    from -= offsetof(PublicState, streak);
    shown.places.at(to) = static_cast<std::int8_t>(from);
    shown.added.at(to) = static_cast<std::int8_t>(is_tile);
  };
  using Shown = PublicState;
  copy(offsetof(Planes, streak), offsetof(Shown, streak), false);
  copy(offsetof(Planes, tiles_left), offsetof(Shown, tiles_left), false);
  copy(offsetof(Planes, offer_tile), offsetof(Shown, offer.tile), true);
  copy(offsetof(Planes, robbing), offsetof(Shown, offer.robbing), false);
  copy(offsetof(Planes, indicator), offsetof(Shown, indicator), true);
  copy(offsetof(Planes, indicator_taken), offsetof(Shown, indicator_taken),
       false);
  copy(offsetof(Planes, lower_indicator), offsetof(Shown, lower_indicator),
       true);
  copy(offsetof(Planes, jing_roll), offsetof(Shown, jing_roll), false);
  copy(offsetof(Planes, dealer_followed), offsetof(Shown, dealer_followed),
       false);
  return shown;
}();
static_assert(std::ranges::max(kShown.places) < kVectorLanes);

template <int kLanes, int kPlayers>
class PlanesWriter {
 public:
  explicit PlanesWriter(const Room& room)
      : is_extended_(room.has_extended_state()),
        has_exchange_(room.rules().exchange) {
    const Rules& rules = room.rules();
    blank_.players = rules.players;
    blank_.raised = rules.raised;
    blank_.last_tile = rules.last_tile;
    blank_.bonus_tiles = rules.bonus_tiles;
    blank_.bonus_mode = static_cast<std::uint8_t>(rules.bonus_mode);
    blank_.dealer_doubles = rules.dealer_doubles;
    blank_.streak_bonus = rules.streak_bonus;
    blank_.multiple_winners = rules.multiple_winners;
    blank_.self_draw_bonus = static_cast<std::uint8_t>(rules.self_draw_bonus);
    blank_.padding = {};
    if (!is_extended_) return;
    PlanesExtension& more = ExtensionOf(blank_);
    more.cap = std::min(rules.cap, 255);
    more.flat_payment = FlatPaymentByte(rules);
    more.options = rules.pair_258 + 2 * rules.discard_wins +
                   4 * ((rules.tiles & kHonourKinds) != 0) +
                   8 * static_cast<int>(rules.after_win);
  }

  void Write(const SeatView& view, Planes& __restrict out) const {
    WriteTable(view, out);
    constexpr std::size_t kOptions = offsetof(Planes, players);
    std::memcpy(reinterpret_cast<char*>(&out) + kOptions,
                reinterpret_cast<const char*>(&blank_) + kOptions,
                sizeof(Planes) - kOptions);
    WriteTiles(view, out);
    WriteSeats(view.table(), view.seat(), out);
    if (is_extended_) WriteExtension(view, out);
  }

 private:
  using Kinds = KindVectors<kLanes>;

  // In place: a copy would have to wait for all the single bytes to be stored.
  static PlanesExtension& ExtensionOf(Planes& planes) {
    return *reinterpret_cast<PlanesExtension*>(&planes.padding);
  }

  // Exchanged tiles are of the suits, and so among the first 32 kinds.
  template <int kMark>
  static void AddMarks(const ExchangedTiles& tiles, WideBytes<kLanes>& marks) {
    // Reading from further back moves the mark to any tile. From one place on,
    // which is where an empty slot reads, there is none.
    constexpr int kAt = WideBytes<kLanes>::kBytes;
    static constexpr auto kRow = [] {
      std::array<std::uint8_t, 2 * kAt + 1> row = {};
      row[kAt] = kMark;
      return row;
    }();
#pragma GCC unroll 3
    for (int nth = 0; nth < kTilesExchanged; ++nth) {
      WideBytes<kLanes> mark;
      mark.Load(&kRow[kAt] - tiles.slots()[nth] + (nth >= tiles.size()));
      marks += mark;
    }
  }

  void WriteTiles(const SeatView& view, Planes& __restrict out) const {
    const PublicState& table = view.table();
    const PrivateState& own = view.own();
    Kinds::CountsOf(own.tiles).WriteTo(out.hand);
    Kinds::CountsOf(table.face_up).WriteTo(out.face_up);
    Kinds marks;
    if (has_exchange_) {
      AddMarks<8>(own.given, marks.first);
      AddMarks<32>(own.received, marks.first);
    }
    marks.WriteTo(out.marks);
    for (const Tile tile :
         SetBits(table.wild_kinds | own.no_pung | own.no_kong)) {
      out.marks[tile] += Contains(table.wild_kinds, tile) +
                         2 * Contains(own.no_pung, tile) +
                         4 * Contains(own.no_kong, tile);
    }
  }

  static void WriteSeats(const PublicState& table, Seat observer,
                         Planes& __restrict out) {
    constexpr int kRiver = Rivers::kBytes / kPlayers;
    const Discard* const rivers = table.rivers[0].data();
#pragma GCC unroll 4
    for (int steps = 0; steps < kPlayers; ++steps) {
      const std::size_t seat = SeatAfter<kPlayers>(observer, steps);
      Kinds::At(table.rivers.Counts(seat).data())
          .WriteTo(out.discard_counts[steps]);
      out.melds[steps] = table.melds[seat].slots();
      CopyBytes<kLanes, kRiver>(rivers + seat * kRiver,
                                &out.rivers[steps * kRiver]);
    }
    for (int absent = kPlayers; absent < kMaxPlayers; ++absent) {
      out.discard_counts[absent] = {};
      out.melds[absent] = {};
    }
    std::fill(out.rivers.begin() + kPlayers * kRiver, out.rivers.end(),
              Discard());
  }

  // It runs over into the options.
  static void WriteTable(const SeatView& view, Planes& __restrict out) {
    const PublicState& table = view.table();
    const Seat seat = view.seat();
    const ByteVector shown = LoadBytes(&table.streak);
    StoreBytes(
        Pick(shown, LoadBytes(&kShown.places)) + LoadBytes(&kShown.added),
        &out.seat);
    out.seat = seat;
    out.dealer = StepsBetween<kPlayers>(seat, table.dealer);
    if (table.streak > 255) [[unlikely]] {
      out.streak = 255;
    }
    out.drawn = view.own().drawn + 1;
    out.replacement = view.own().replacement;
    out.offer_seat =
        view.offered() * StepsBetween<kPlayers>(seat, table.offer.seat);
  }

  static void WriteExtension(const SeatView& view, Planes& __restrict out) {
    const PublicState& table = view.table();
    const PrivateState& own = view.own();
    out.melds[0] = own.melds.slots();

    PlanesExtension& more = ExtensionOf(out);
    more.opening =
        (table.phase == Phase::kExchange) + 2 * (table.phase == Phase::kVoid);
    more.exchange_to = table.exchange_to;
    // Each seat has a byte of these words, and no sum carries out of its byte.
    constexpr int kBits = 8 * kPlayers;
    const std::uint64_t seats = std::bit_cast<std::uint32_t>(table.void_suits) +
                                4 * std::bit_cast<std::uint32_t>(table.states);
    more.seats = std::bit_cast<decltype(more.seats)>(static_cast<std::uint32_t>(
        ((seats | seats << kBits) >> (8 * view.seat())) &
        ((std::uint64_t{1} << kBits) - 1)));
    more.passed_win = std::min(own.passed_win, 254) + 1;
    more.after_kong = table.offer.after_kong;
  }

  const bool is_extended_;
  const bool has_exchange_;
  Planes blank_;  // Only the room's options are set.
};

}  // namespace

std::uint8_t FlatPaymentByte(const Rules& rules) {
  return std::min(
      2 * rules.stake * rules.self_draw_multiplier + rules.self_draw_extra,
      255);
}

void EncodeCounts(const TileBag& tiles, KindBytes& out) {
  KindVectors<kVectorLanes>::CountsOf(tiles).WriteTo(out);
}

void EncodePlanesOfEach(std::span<const SeatView> views, Planes* rows) {
  WriteRows<PlanesWriter>(views, rows);
}

}  // namespace zimo
