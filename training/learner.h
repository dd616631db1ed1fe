// The network, its PPO loss and its optimizer, behind a header free of
// LibTorch. Each calling thread runs LibTorch single-threaded on its own rows,
// so LibTorch's threads never compete with ours.

#ifndef ZIMO_TRAINING_LEARNER_H_
#define ZIMO_TRAINING_LEARNER_H_

#include <memory>
#include <string>
#include <vector>

#include "base/status.h"
#include "proto/checkpoint.pb.h"
#include "proto/training.pb.h"
#include "training/batch.h"
#include "training/team.h"

namespace zimo {

// Fails at once for a device that this build or machine does not have.
Status CheckDevice(const std::string& device);

// Every process's bytes, by rank.
StatusOr<std::vector<std::string>> GatherBytes(Team& team,
                                               const std::string& device,
                                               const std::string& bytes);

struct Schedule {
  double learning_rate = 0;
  double entropy = 0;
  bool train_policy = true;
};

// Sums over decisions.
struct Losses {
  Losses& operator+=(const Losses& other);

  double decisions = 0;
  double learnable = 0;
  double policy = 0;
  double value = 0;
  double entropy = 0;
  double kl = 0;
};

class Learner {
 public:
  // `state` has passed CheckState. The config and the team must outlive it.
  Learner(const proto::TrainConfig& config, const proto::LearnerState& state,
          int workers, Team& team);
  ~Learner();

  // These two may run on all workers at once, though not during Step.
  Status Predict(const Batch& batch, Predictions& out) const;
  StatusOr<Losses> AddGradient(int worker, const Batch& batch,
                               const std::vector<Target>& targets,
                               const Schedule& schedule);

  // Averages the gradients over the workers and the team, and applies them. A
  // gradient that is not finite is an error, and changes no weight.
  Status Step(const Schedule& schedule);

  proto::LearnerState State() const;

 private:
  struct Tensors;

  const proto::TrainConfig& config_;
  Team& team_;
  std::unique_ptr<Tensors> tensors_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_LEARNER_H_
