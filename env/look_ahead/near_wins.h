// Finds the legal wins that are a few tiles away, by listing completions and
// asking the room's scorer about each. That is slow, and so is kept for routes
// whose hands may or may not be legal.
//
// One listing serves every discard. A completion that is three tiles away
// leaves some of the hand's tiles spare. After the discard of one of those it
// is still three away, and after any other discard it is four.

#ifndef ZIMO_ENV_LOOK_AHEAD_NEAR_WINS_H_
#define ZIMO_ENV_LOOK_AHEAD_NEAR_WINS_H_

#include <array>

#include "env/hand/discard_lanes.h"
#include "env/look_ahead/completions.h"
#include "env/look_ahead/goals.h"
#include "env/room.h"

namespace zimo {

class NearWins {
 public:
  // `known` are distances that need no listing. `work` bounds all the listings,
  // in steps of about 30 ns. The arguments must outlive this.
  NearWins(const Room& room, const Win& holding, const DiscardLanes& discards,
           const DistanceLanes& known, int work);

  // Scores the waits of each lane that `shapes` has as ready, in place of what
  // was known of it.
  void ScoreWaits(const DistanceLanes& shapes);

  // Adds the goal's wins that are just `depth` tiles away, from 2 up.
  void List(const Route& route, const RouteGoal& goal, int depth);

  bool has_work_left() const { return work_ > 0; }
  // Of the lanes' distances.
  int least() const;
  DistanceLanes distances() const;

 private:
  // A completion whose gaps are being shared out between draws and wild tiles.
  struct Attempt {
    const Completion& completion;
    TileBag kept;    // With the wild tiles.
    unsigned spare;  // The lanes whose discard it does not keep.
    int depth;
    bool may_draw_wilds;
  };

  void Consider(const Completion& completion, const RouteGoal& goal, int depth);
  void ChooseDraws(const Attempt& attempt, int next_gap, int draws,
                   const TileBag& drawn);
  void Judge(const Attempt& attempt, const TileBag& drawn);
  bool IsNews(const Attempt& attempt, KindSet kinds) const;
  bool MayWinOn(const TileBag& tiles, Tile last);
  void Note(const Attempt& attempt, KindSet wanted);
  void Offer(int lane, int missing, KindSet wanted);

  const Room& room_;
  const Win& holding_;
  const DiscardLanes& discards_;
  // One bit for each lane in use: the discards', or else the whole hand's.
  const unsigned lanes_;
  // Whether the room's tests can tell which tile came last.
  const bool last_tile_matters_;
  int work_;
  SetsDistance::Distances best_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_NEAR_WINS_H_
