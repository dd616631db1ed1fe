// The loop that writes a batch of an encoder's rows. It makes the number of
// players and the width of a vector constants, so that the encoder's loops over
// seats unroll and its copies have fixed sizes.

#ifndef ZIMO_ENV_OBSERVATION_ROW_WRITER_H_
#define ZIMO_ENV_OBSERVATION_ROW_WRITER_H_

#include <span>

#include "base/prefetch.h"
#include "base/wide_code.h"
#include "env/tile.h"
#include "env/view/seat_view.h"

namespace zimo {

// Room's seat arithmetic, for a number of players that the compiler knows.
template <unsigned kPlayers>
Seat SeatAfter(unsigned seat, unsigned steps) {
  return (seat + steps) % kPlayers;
}
template <unsigned kPlayers>
unsigned StepsBetween(unsigned from, unsigned to) {
  return (to + kPlayers - from) % kPlayers;
}

// Far enough ahead to hide the second-level cache's delay.
inline constexpr int kRowsAhead = 2;

template <typename Row>
void PrefetchRow(const SeatView& view, const Row& row) {
  PrefetchBytes(&view.table(), kUsualPublicBytes);
  PrefetchBytes(&view.own(), sizeof(PrivateState));
  // The processor foresees a longer run of stores by itself.
  if constexpr (sizeof(Row) < 1024) PrefetchBytes(&row, sizeof(Row));
}

// Writes each view's row with a Writer<kLanes, kPlayers>, which is made from a
// room and serves all the views in a row that are of that room.
template <template <int, int> class Writer, typename Row>
void WriteRows(std::span<const SeatView> views, Row* rows) {
  RunWidestBytes([views, rows]<int kLanes>() {
    const SeatView* view = views.data();
    const SeatView* const end = view + views.size();
    Row* row = rows;
    const auto write_room = [&]<int kPlayers>(const Room& room) {
      const Writer<kLanes, kPlayers> writer(room);
      do {
        if (end - view > kRowsAhead) {
          PrefetchRow(view[kRowsAhead], row[kRowsAhead]);
        }
        writer.Write(*view++, *row++);
      } while (view != end && &view->room() == &room);
    };
    while (view != end) {
      if (const Room& room = view->room(); room.players() == 4) {
        write_room.template operator()<4>(room);
      } else if (room.players() == 3) {
        write_room.template operator()<3>(room);
      } else {
        write_room.template operator()<2>(room);
      }
    }
  });
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_ROW_WRITER_H_
