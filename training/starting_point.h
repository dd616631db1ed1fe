// What a new run takes over from the bot or the run that `init` names.

#ifndef ZIMO_TRAINING_STARTING_POINT_H_
#define ZIMO_TRAINING_STARTING_POINT_H_

#include <optional>
#include <string>

#include "agents/bot/bot_file.h"
#include "base/status.h"
#include "proto/checkpoint.pb.h"

namespace zimo {

struct StartingPoint {
  // `rules` say which bot `pretrained` is.
  static StatusOr<StartingPoint> Find(const std::string& name,
                                      const Rules& rules);

  bool Covers(const Rules& rules) const { return bot.rooms.Covers(rules).ok(); }
  // Whether it has a critic that suits a run with these settings.
  bool HasCriticFor(const proto::TrainConfig& config, const Rules& rules) const;

  BotFile bot;
  // The newest sound checkpoint, if it is a run's folder or a checkpoint.
  std::optional<proto::Checkpoint> run;
};

// Whether a run aims only at points in self-play. One that imitates, has a
// style or exploits fixed opponents may rightly lose to the bot that it was.
bool TrainsForPoints(const proto::TrainConfig& config);

// Lays `changes` over the defaults and over what the starting point hands on,
// and resolves the result. `chosen` is as for ResolveConfig.
StatusOr<proto::TrainConfig> NewRunConfig(const proto::TrainConfig& changes,
                                          const proto::TrainConfig& chosen);

}  // namespace zimo

#endif  // ZIMO_TRAINING_STARTING_POINT_H_
