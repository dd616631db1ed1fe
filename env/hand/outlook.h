// A hand's distance to each winning shape, now and after each discard.
//
//   HandAnalysis analysis(room, Hand(tiles, melds, wild_kinds));
//   const Distance after = analysis.AfterDiscard(tile).win;
//   const int accepting = unseen.CountIn(after.wanted);

#ifndef ZIMO_ENV_HAND_OUTLOOK_H_
#define ZIMO_ENV_HAND_OUTLOOK_H_

#include "env/hand/discard_lanes.h"
#include "env/hand/hand.h"
#include "env/hand/rare_shapes.h"
#include "env/hand/sets_distance.h"
#include "env/hand/shapes.h"
#include "env/room.h"

namespace zimo {

struct Outlook {
  Distance win;  // To any complete hand; exact, as are the next two.
  Distance sets;
  Distance seven_pairs;
  // Costlier forms of `sets`: estimates, and never nearer than it.
  Distance all_pungs;
  Distance pure_suit;  // Not in ladder rooms, which never pay for it.
};

class HandAnalysis {
 public:
  // `for_discards` is as in SetsGoal.
  HandAnalysis(const Room& room, const Hand& hand, bool for_discards = true)
      : room_(room),
        rules_(room.rules()),
        hand_(hand),
        sets_(room, hand_, for_discards) {}
  HandAnalysis(const HandAnalysis&) = delete;
  HandAnalysis& operator=(const HandAnalysis&) = delete;

  const Hand& hand() const { return hand_; }

  // The pure suit comes first, as an exact search for the sets can refine it.
  Outlook Now() {
    const Distance pure_suit = PureMatters() ? sets_.PureNow() : Distance{};
    return Gather(hand_, sets_.Now(), pure_suit);
  }
  Outlook AfterDiscard(Tile tile) {
    const Distance pure_suit =
        PureMatters() ? sets_.PureAfterDiscard(tile) : Distance{};
    return Gather(hand_.Without(tile), sets_.AfterDiscard(tile), pure_suit);
  }
  // The same for many discards from hand(), and much quicker than one by one.
  OutlookLanes AfterDiscards(const DiscardLanes& discards) {
    return discards.Outlooks(room_, sets_);
  }

  // Only Outlook::win, which is quicker.
  Distance WinNow() {
    return OrRareShapes(hand_,
                        Nearer(sets_.Now(), SevenPairsDistance(rules_, hand_)));
  }
  Distance WinAfterDiscard(Tile tile) {
    const Hand after = hand_.Without(tile);
    return OrRareShapes(after, Nearer(sets_.AfterDiscard(tile),
                                      SevenPairsDistance(rules_, after)));
  }

 private:
  bool PureMatters() const { return rules_.scoring != Scoring::kLadder; }

  Distance OrRareShapes(const Hand& hand, Distance usual) const {
    return room_.has_rare_shapes()
               ? Nearer(usual, RareShapeDistance(room_, hand, usual.missing))
               : usual;
  }

  Outlook Gather(const Hand& hand, Distance sets, Distance pure_suit) const {
    const Distance seven_pairs = SevenPairsDistance(rules_, hand);
    const Distance all_pungs = AllPungsDistance(rules_, hand);
    return {OrRareShapes(hand, Nearer(sets, seven_pairs)), sets, seven_pairs,
            all_pungs.missing < sets.missing ? sets : all_pungs,
            pure_suit.missing < sets.missing ? sets : pure_suit};
  }

  const Room& room_;
  const Rules& rules_;
  const Hand hand_;
  SetsDistance sets_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_HAND_OUTLOOK_H_
