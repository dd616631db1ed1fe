// The training config: its defaults, its layers and its limits.

#ifndef ZIMO_TRAINING_CONFIG_H_
#define ZIMO_TRAINING_CONFIG_H_

#include <span>
#include <string>
#include <vector>

#include "agents/checkpoint/checkpoint_file.h"
#include "base/status.h"
#include "env/rules/room_family.h"
#include "proto/training.pb.h"
#include "training/torch/interface.h"

namespace zimo {

using proto::TrainConfig;

inline constexpr int kConfigFormatVersion = 2;

TrainConfig DefaultConfig();

// Sets the fields of `base` that `changes` has. A list is replaced whole.
void Overlay(const TrainConfig& changes, TrainConfig& base);

StatusOr<TrainConfig> ParseConfig(const std::string& text);
StatusOr<TrainConfig> ReadConfig(const std::string& path,
                                 const std::string& encoding = {});
std::string ConfigText(const TrainConfig& config);

int ThreadsOf(const TrainConfig& config);
StatusOr<Precision> PrecisionOf(const TrainConfig& config);

// Checks every field, fills in the defaults that follow the number of threads,
// and writes the rules out in place of a path. It removes the settings that
// would have no effect, and refuses any of those that `chosen` has.
StatusOr<TrainConfig> ResolveConfig(TrainConfig config,
                                    const TrainConfig& chosen = {});

// Whether it is whole, as a run or --print-config writes it.
bool HoldsEverySetting(const TrainConfig& config);

// The settings of a file that must have an effect: all of them, unless it is
// whole. It is an error if one was added to a whole file, to no effect.
StatusOr<TrainConfig> ChosenIn(const TrainConfig& file);

// Refuses changes that would make a stored run's weights meaningless, or that
// come too late to have an effect. Both configs have been resolved.
Status CheckResumable(const TrainConfig& stored, const TrainConfig& wanted,
                      bool has_begun_self_play);

}  // namespace zimo

#endif  // ZIMO_TRAINING_CONFIG_H_
