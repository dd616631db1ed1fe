// The room's scorer in code, if it has one in place of rows of patterns.

#ifndef ZIMO_ENV_SCORING_CODE_SCORER_H_
#define ZIMO_ENV_SCORING_CODE_SCORER_H_

#include <optional>

#include "env/room.h"
#include "env/scoring/official/official_scorer.h"
#include "env/scoring/readings.h"
#include "env/scoring/win.h"
#include "env/scoring/zui.h"

namespace zimo {

class CodeScorer {
 public:
  // `discard_waits` are the kinds that would have won if discarded to the hand.
  // The other arguments must outlive it.
  CodeScorer(const Room& room, const Win& win, KindSet discard_waits) {
    if (room.rules().scoring == Scoring::kZui) {
      zui_.emplace(room.rules(), win, discard_waits);
    } else if (room.rules().scoring == Scoring::kOfficial) {
      official_.emplace(room, win);
    }
  }

  bool exists() const { return zui_ || official_; }

  // Its count and items, with the winning tile in its best place.
  Score ScoreOf(const Reading& reading) const {
    Score score;
    if (zui_) zui_->Improve(reading, score);
    if (official_) {
      score.fans = official_->FanOf(reading);
      score.count = PointsOf(score.fans);
    }
    return score;
  }

 private:
  std::optional<ZuiScorer> zui_;
  std::optional<OfficialScorer> official_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_CODE_SCORER_H_
