// Each use of chance in training adds its own number to the seed, so that none
// repeats another's draws or a wall's. Stored runs are replayed with these.

#ifndef ZIMO_TRAINING_ROLLOUT_STREAMS_H_
#define ZIMO_TRAINING_ROLLOUT_STREAMS_H_

namespace zimo {

inline constexpr int kLineupStream = 1;
inline constexpr int kSamplingStream = 2;
inline constexpr int kPlanStream = 3;
inline constexpr int kExplorerStream = 4;

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_STREAMS_H_
