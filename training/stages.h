// A run is a list of stages, each with its share of the budget. The list and
// the run's place in it are kept in the checkpoint, so a stage that is over
// stays over, whatever budget the run is given later.

#ifndef ZIMO_TRAINING_STAGES_H_
#define ZIMO_TRAINING_STAGES_H_

#include <cstdint>
#include <string_view>

#include "proto/checkpoint.pb.h"
#include "training/losses/losses.h"

namespace zimo {

using proto::Stage;

// The share of the config's budget that is spent. It may pass 1.
double ShareSpent(const proto::TrainConfig& config, std::int64_t steps,
                  double seconds);

// Lists the stages that the checkpoint's config asks for, from the first.
void PlanStages(proto::Checkpoint& checkpoint);
// Fits the stages to a config that has replaced `before`. A run that had begun
// self-play goes on with it.
void ReplanStages(const proto::TrainConfig& before,
                  proto::Checkpoint& checkpoint);
// Gives that stage's share of the budget to the one before it.
void DropValuesStage(proto::Checkpoint& checkpoint);

bool StageIsOver(const proto::Checkpoint& checkpoint, double progress);
// Moves on past every stage that is over.
void AdvanceStage(double progress, proto::Checkpoint& checkpoint);

Stage::Kind CurrentStage(const proto::Checkpoint& checkpoint);
bool HasBegunSelfPlay(const proto::Checkpoint& checkpoint);
// The share of the budget that is planned for the values.
double ValuesShare(const proto::Checkpoint& checkpoint);
std::string_view StageName(Stage::Kind kind);

// What the current stage minimizes, and how fast. `values_are_kept` if the
// value network starts as that of the bot which the run started from.
Objective ObjectiveAt(const proto::Checkpoint& checkpoint, double progress,
                      bool values_are_kept);

}  // namespace zimo

#endif  // ZIMO_TRAINING_STAGES_H_
