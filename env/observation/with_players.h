// Makes the number of players a constant, so that an encoder's loops over seats
// unroll and its copies have fixed sizes.

#ifndef ZIMO_ENV_OBSERVATION_WITH_PLAYERS_H_
#define ZIMO_ENV_OBSERVATION_WITH_PLAYERS_H_

#include "env/tile.h"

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

template <typename Code>
void WithPlayers(int players, Code code) {
  if (players == 4) {
    code.template operator()<4>();
  } else if (players == 3) {
    code.template operator()<3>();
  } else {
    code.template operator()<2>();
  }
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_WITH_PLAYERS_H_
