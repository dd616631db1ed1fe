// What every seat can see: melds, discards, the wall's size, the tile on offer.

#ifndef ZIMO_ENV_VIEW_PUBLIC_STATE_H_
#define ZIMO_ENV_VIEW_PUBLIC_STATE_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/small_vector.h"
#include "env/meld.h"
#include "env/tile.h"
#include "env/tile_bag.h"
#include "env/view/seat_notes.h"

namespace zimo {

inline constexpr int kMaxStreak = 1000;

// One byte of a river. The encoding appears in observations.
class Discard {
 public:
  enum Source : std::uint8_t { kUnknown = 0, kFromHand = 1, kFromDraw = 2 };

  Discard() = default;
  Discard(Tile tile, Source source) : code_((tile + 1) | source << 6) {}

  Tile tile() const { return (code_ & 63) - 1; }  // kNoTile if it is empty.
  Source source() const { return static_cast<Source>(code_ >> 6); }

 private:
  std::uint8_t code_ = 0;
};

// Each seat's unclaimed discards, oldest first.
class Rivers {
 public:
  // Shared evenly. Even with every call in its favour a seat discards at most
  // 28 of 32 with four players, 38 of 42 with three and 58 of 64 with two.
  static constexpr int kBytes = kRiverBytes;
  using ByKind = std::array<std::uint8_t, kKinds>;

  // Of this object, up to the places, which only `tensor` reads.
  static constexpr int kUsualBytes = 1 + kMaxPlayers * (1 + kKinds) + kBytes;

  // Before any discard.
  void ShareAmong(int players) { capacity_ = kBytes / players; }

  int capacity() const { return capacity_; }
  std::span<const Discard> operator[](Seat seat) const {
    return {&discards_[seat * capacity_], sizes_[seat]};
  }
  const ByKind& Counts(Seat seat) const { return counts_[seat]; }
  // Where in the river each kind lies, from 1, or 0 if it is not there.
  const ByKind& FirstPlaces(Seat seat) const { return places_[seat].first; }
  const ByKind& LastPlaces(Seat seat) const { return places_[seat].last; }

  void Push(std::size_t seat, std::size_t tile, Discard::Source source) {
    const std::size_t size = sizes_[seat] + 1;
    const std::size_t at = seat * capacity_ + size - 1;
    const unsigned earlier = counts_[seat][tile]++;
    sizes_[seat] = size;
    discards_[at] = Discard(tile, source);
    // These are seldom in the cache, and so are written without being read.
    Places& places = places_[seat];
    places.last[tile] = size;
    (earlier == 0 ? places.first : places.last)[tile] = size;
  }
  void Pop(Seat seat) {
    Discard* const river = &discards_[seat * capacity_];
    int place = --sizes_[seat];
    const Tile tile = std::exchange(river[place], {}).tile();
    if (--counts_[seat][tile] == 0) places_[seat].first[tile] = place = 0;
    while (place > 0 && river[place - 1].tile() != tile) --place;
    places_[seat].last[tile] = place;
  }

 private:
  struct Places {
    ByKind first = {};
    ByKind last = {};
  };

  std::uint8_t capacity_ = kBytes / kMaxPlayers;
  std::array<std::uint8_t, kMaxPlayers> sizes_ = {};
  std::array<Discard, kBytes> discards_ = {};
  std::array<ByKind, kMaxPlayers> counts_ = {};
  std::array<Places, kMaxPlayers> places_ = {};
};

// A tile that other seats may claim: a discard, or a kong's tile to rob.
struct Offer {
  Tile tile = kNoTile;
  Seat seat = 0;
  bool robbing = false;
  // Given up straight after a kong's replacement, where the room minds that.
  bool after_kong = false;
};

// What is being decided. The numbers appear in observations.
enum class Phase : std::uint8_t {
  kTurn,   // What to do after a draw or a call.
  kOffer,  // Whether to claim another seat's tile.
  kExchange,
  kVoid,
  kOver,
  kReady,  // Whether to declare, when no discard goes with that.
};

// Where play goes on after a win, a winner is out or has its hand locked. A
// seat with an empty purse is out too, but need not have won.
enum class SeatState : std::uint8_t { kPlaying, kLocked, kOut, kBroke };

inline constexpr int kTilesExchanged = 3;
using ExchangedTiles = SmallVector<Tile, kTilesExchanged>;

// A seat's void suit, or none.
class VoidSuit {
 public:
  VoidSuit() = default;
  explicit VoidSuit(int suit) : code_(suit + 1) {}

  bool named() const { return code_ != 0; }
  int suit() const { return code_ - 1; }
  KindSet kinds() const { return named() ? GroupKinds(suit()) : 0; }

  bool operator==(const VoidSuit&) const = default;

 private:
  std::uint8_t code_ = 0;
};

struct PublicState {
  bool AnyMeld() const {
    return melds[0].size() + melds[1].size() + melds[2].size() +
               melds[3].size() >
           0;
  }

  bool AnyWinner() const { return std::bit_cast<std::uint32_t>(states) != 0; }
  bool IsOut(Seat seat) const { return states[seat] >= SeatState::kOut; }
  // One bit for each seat that is not out.
  unsigned SeatsIn(int players) const {
    unsigned seats = 0;
    for (Seat seat = 0; seat < players; ++seat) {
      seats |= unsigned{!IsOut(seat)} << seat;
    }
    return seats;
  }
  bool InOpening() const {
    return phase == Phase::kExchange || phase == Phase::kVoid;
  }

  // The discards, the melds, `won_on`, and a tile being added to a pung.
  TileBag face_up;
  KindSet wild_kinds = 0;
  std::uint16_t streak = 1;
  Seat dealer = 0;
  std::uint8_t tiles_left = 0;
  Offer offer;
  bool dealer_followed = false;
  Tile indicator = kNoTile;
  bool indicator_taken = false;
  Tile lower_indicator = kNoTile;
  std::uint8_t jing_roll = 0;  // 0 for none, or unknown.
  Phase phase = Phase::kTurn;
  std::uint8_t exchange_to = 0;  // How many seats on the given tiles go.
  std::uint8_t round_wind = 0;   // From 0 for East.
  std::array<SeatState, kMaxPlayers> states = {};
  std::array<VoidSuit, kMaxPlayers> void_suits = {};  // Once all have chosen.
  // As the other seats see them: see SeatView::melds() for a seat's own.
  std::array<Melds, kMaxPlayers> melds;
  Rivers rivers;
  // Winning tiles set aside face up, where play goes on. One that several won
  // on lies before the first of them.
  std::array<TileBag, kMaxPlayers> won_on;
  std::array<SeatNotes, kMaxPlayers> notes;  // Only with rare rules.
};

// The first bytes of a PublicState, which are all that a usual step reads.
inline constexpr std::size_t kUsualPublicBytes =
    offsetof(PublicState, rivers) + Rivers::kUsualBytes;

inline constexpr int kNoPassedWin = -1;

// What only one seat knows.
struct PrivateState {
  TileBag tiles;        // Concealed, including `drawn`.
  KindSet no_pung = 0;  // Passed since the seat last drew.
  KindSet no_kong = 0;  // Forfeited, as by a pung in place of a direct kong.
  Tile drawn = kNoTile;
  // `drawn` followed a kong or was the indicator. For a seat that is asked to
  // declare, the same of the draw to come.
  bool replacement = false;
  Tile face_down = kNoTile;  // Its discard with the ready call.
  VoidSuit void_suit;
  // The count of the best win that the seat has passed up. Until it next draws,
  // the `passed_win` rule bars it from some or all wins on discards.
  int passed_win = kNoPassedWin;
  [[no_unique_address]] Melds melds;  // With every concealed kong's tile.
  ExchangedTiles given;
  ExchangedTiles received;
  bool self_draw_only = false;  // It has passed a win since it declared.
};

}  // namespace zimo

#endif  // ZIMO_ENV_VIEW_PUBLIC_STATE_H_
