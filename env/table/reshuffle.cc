// Deals a table's hidden tiles again, to test that a seat cannot tell.

#include <array>
#include <span>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/table/table.h"

namespace zimo {

void Table::ReshuffleHiddenTiles(Random& random) {
  // Claims and the tiles behind them must stay, or a call could not be made.
  std::array<TileBag, kMaxPlayers> kept;
  kept[seat_] = private_[seat_].tiles;
  const Offer offer = public_.offer;
  if (offer.tile != kNoTile) {
    for (const Seat winner : SetBits(claimants_)) {
      kept[winner] = private_[winner].tiles;
    }
    if (call_ != Action::Pass()) kept[caller_] = private_[caller_].tiles;
    if (offer.robbing) {
      kept[offer.seat] = private_[offer.seat].tiles.Only(Kind(offer.tile));
    }
  }

  SmallVector<Tile*, kMaxTiles> places;
  const auto add_place = [&](int place) {
    const bool shown =
        place == indicator_place_ ||
        (room_->rules().lower_jing && place + 1 == indicator_place_);
    if (!shown) places.push_back(&wall_[place]);
  };
  for (int i = 0; i < public_.tiles_left + held_back_; ++i) {
    add_place(front_ + i);
  }
  for (int i = TilesSetAside(room_->rules()); i > 0; --i) {
    add_place(room_->wall_size() - i);
  }

  for (Seat seat = 0; seat < room_->players(); ++seat) {
    Tile& face_down = private_[seat].face_down;
    if (seat != seat_ && face_down != kNoTile) places.push_back(&face_down);
  }

  SmallVector<Tile, kMaxTiles> pool;
  for (const Tile* place : places) pool.push_back(*place);
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    (private_[seat].tiles - kept[seat]).AppendTo(pool);
  }
  random.Shuffle(std::span(pool.begin(), pool.end()));

  const Tile* next = pool.begin();
  for (Tile* place : places) *place = *next++;
  for (Seat seat = 0; seat < room_->players(); ++seat) {
    TileBag& tiles = private_[seat].tiles;
    const int size = tiles.size();
    for (tiles = kept[seat]; tiles.size() < size;) tiles.Add(*next++);
    // A dealer in the opening, or a winner that is out, still has a drawn tile.
    Tile& drawn = private_[seat].drawn;
    if (seat != seat_ && drawn != kNoTile) drawn = *(next - 1);
  }
}

}  // namespace zimo
