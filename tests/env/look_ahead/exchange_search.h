// The distance to a legal win by trying every draw and discard in turn. It
// knows nothing of routes: it asks the scorer, and gives up on a hand only when
// that is too far from any complete hand.

#ifndef ZIMO_TESTS_ENV_LOOK_AHEAD_EXCHANGE_SEARCH_H_
#define ZIMO_TESTS_ENV_LOOK_AHEAD_EXCHANGE_SEARCH_H_

#include <array>
#include <map>

#include "env/hand/hand.h"
#include "env/room.h"
#include "env/scoring/win.h"

namespace zimo {

class ExchangeSearch {
 public:
  // The hands that are asked about have the melds and the seat of `holding`.
  ExchangeSearch(const Room& room, const Win& holding)
      : room_(room), holding_(holding) {}

  // Whether a hand that is due a draw can win within so many.
  bool WinsWithin(const TileBag& tiles, int draws);
  // The same, if `tile` is the first.
  bool WinsAfter(const TileBag& tiles, Tile tile, int draws);

 private:
  Hand HandOf(const TileBag& tiles) const;
  KindSet Waits(const TileBag& tiles) const;

  const Room& room_;
  const Win holding_;
  std::map<std::array<KindSet, kCopies + 1>, bool> known_;
};

}  // namespace zimo

#endif  // ZIMO_TESTS_ENV_LOOK_AHEAD_EXCHANGE_SEARCH_H_
