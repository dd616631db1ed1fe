// Five levels of play from one agent. Level 5 is the agent itself. Below it, a
// growing share of decisions are slips: another discard that leaves the hand as
// near a win, or a missed call. A bot's values keep each slip a near miss.
//
// Levels 1 to 4 always take a win, and make only plausible moves: see
// plausible_moves.h.

#ifndef ZIMO_AGENTS_LEVELS_H_
#define ZIMO_AGENTS_LEVELS_H_

#include <string_view>

#include "agents/agent.h"

namespace zimo {

inline constexpr int kLowestLevel = 1;
inline constexpr int kHighestLevel = 5;

class LeveledAgent : public Agent {
 public:
  // `full_strength` must outlive this agent. `level` is from 1 to 5. With
  // `take_wins`, level 5 takes every win too.
  LeveledAgent(const Agent& full_strength, int level, bool take_wins = false)
      : full_strength_(&full_strength),
        level_(level),
        take_wins_(take_wins || level < kHighestLevel) {}

  // Neither allocates unless the full-strength agent does.
  Action Decide(const SeatView& view, Random& random) const override;
  // Where the level overrules the agent, the chosen action has probability 1.
  Ranking Rank(const SeatView& view, Random& random) const override;
  void AddPoints(const SeatView& view, Ranking& ranking) const override {
    full_strength_->AddPoints(view, ranking);
  }
  Ranking RankWithPoints(const SeatView& view, Random& random) const override {
    return level_ < kHighestLevel || MustWin(view)
               ? Agent::RankWithPoints(view, random)
               : full_strength_->RankWithPoints(view, random);
  }
  std::string_view checksum() const override {
    return full_strength_->checksum();
  }
  Status status() const override { return full_strength_->status(); }

 private:
  bool MustWin(const SeatView& view) const {
    return take_wins_ && view.legal().Has(Action::Win());
  }

  const Agent* full_strength_;
  int level_;
  bool take_wins_;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_LEVELS_H_
