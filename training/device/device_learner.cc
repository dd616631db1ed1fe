#include "training/device/device_learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ATen/record_function.h"
#include "absl/strings/numbers.h"
#include "torch/cuda.h"
#include "torch/utils.h"
#include "training/device/optimizer.h"
#include "training/losses/policy_loss.h"
#include "training/networks/graph_module.h"
#include "training/networks/guarded.h"
#include "training/networks/tensors.h"

namespace zimo {
namespace {

using torch::Tensor;

std::vector<float> WaitFor(const Tensor& tensor) {
  RECORD_USER_SCOPE(kWaitForDeviceEvent);
  std::vector<float> floats(tensor.numel());
  CopyOut(tensor, floats.data());
  return floats;
}

Tensor CopyAsTensor(const google::protobuf::RepeatedField<float>& field,
                    torch::Device device) {
  return ViewAsTensor(std::span(field.data(), field.size()), device).clone();
}

// The inputs that one network is given in a rollout, kept on the device.
class StoredInputs {
 public:
  StoredInputs(const LoadedNetwork& network, torch::Device device)
      : device_(device),
        joined_(EmptyBatch(network)),
        steps_(joined_.columns().size()) {}

  void Clear() {
    for (std::vector<Tensor>& column : steps_) column.clear();
    stored_ = {};
  }

  // Sends every actor's batch as one, and tells each where its rows are kept.
  TensorBatch Send(Workers& workers, Batch& (Actor::*batch_of)()) {
    RECORD_USER_SCOPE(kSendInputsEvent);
    joined_.Clear();
    first_choices_.clear();
    for (int worker = 0; worker < workers.size(); ++worker) {
      Batch& batch = (workers.actor(worker).*batch_of)();
      first_choices_.push_back(joined_.choices());
      batch.NumberRowsFrom(stored_.decisions, stored_.choices);
      stored_.decisions += batch.decisions();
      stored_.choices += batch.choices();
      joined_.Append(batch);
    }
    TensorBatch sent = AsTensors(joined_, device_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      // On a CPU the tensor would share memory that the next step reuses.
      const Tensor& column = sent.columns[i];
      steps_[i].push_back(column.is_cpu() ? column.clone() : column);
    }
    return sent;
  }

  // A worker's part of the outputs for the batch sent last.
  std::span<const float> From(int worker,
                              std::span<const float> outputs) const {
    return outputs.empty() ? outputs : outputs.subspan(first_choices_[worker]);
  }

  // `batch` has row numbers, and no columns of its own.
  TensorBatch Gather(const Batch& batch) {
    TensorBatch gathered = AsTensors(batch, device_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (steps_[i].size() > 1) steps_[i] = {torch::cat(steps_[i])};
      const std::vector<std::int64_t>& rows = joined_.columns()[i].per_choice
                                                  ? batch.choice_rows()
                                                  : batch.decision_rows();
      gathered.columns.push_back(
          steps_[i][0].index_select(0, ViewAsTensor(rows, device_)));
    }
    return gathered;
  }

 private:
  struct Counts {
    std::int64_t decisions = 0;
    std::int64_t choices = 0;
  };

  const torch::Device device_;
  Batch joined_;
  std::vector<std::int64_t> first_choices_;  // By worker, in `joined_`.
  std::vector<std::vector<Tensor>> steps_;   // By column.
  Counts stored_;
};

// A network with its optimizer and its inputs.
struct Trainee {
  Trainee(const LoadedNetwork& loaded, const proto::NetworkState& state,
          torch::Device device)
      : start(loaded.network),
        parameters(ParametersOf(start.graph, loaded.checked)),
        module(loaded.network, loaded.checked, loaded.inputs, device),
        optimizer{state.optimizer_steps(),
                  CopyAsTensor(state.gradient_mean(), device),
                  CopyAsTensor(state.gradient_variance(), device)},
        inputs(loaded, device) {}

  Tensor Outputs(const TensorBatch& batch) const {
    return batch.decisions > 0 ? module.Forward(batch)
                               : module.weights().new_empty({0});
  }

  Network Export() const {
    return WithWeights(start, parameters, WaitFor(module.weights()));
  }

  void Save(proto::NetworkState& state) const {
    StoreNetwork(Export(), state);
    StoreOptimizer(optimizer.steps, WaitFor(optimizer.mean),
                   WaitFor(optimizer.variance), state);
  }

  const Network start;
  const std::vector<Parameter> parameters;
  const GraphModule module;
  DeviceOptimizer optimizer;
  StoredInputs inputs;
};

class DeviceLearner : public Learner {
 public:
  explicit DeviceLearner(const LearnerSetup& setup)
      : config_(setup.config),
        workers_(setup.workers),
        group_(setup.group),
        device_(config_.device()),
        policy_(setup.networks.policy, setup.state.policy(), device_),
        critic_(setup.networks.critic, CriticOf(setup.state), device_) {
    at::set_num_threads(1);
  }

  Minibatch EmptyMinibatch() const override { return {}; }

  Status Play(bool taught) override {
    return Guarded([&] {
      const torch::NoGradGuard no_gradients;
      policy_.inputs.Clear();
      critic_.inputs.Clear();
      for (int step = 0; step < config_.rollout_steps(); ++step) {
        ZIMO_RETURN_IF_ERROR(PlayStep(taught));
      }
      return workers_.Run(
          [&](int worker) { return workers_.actor(worker).FinishRollout(); });
    });
  }

  StatusOr<Losses> Learn(const Schedule& schedule) override {
    return Guarded([&] { return LearnEpochs(schedule); });
  }

  std::int64_t policy_steps() const override { return policy_.optimizer.steps; }
  void Save(proto::LearnerState& state) const override {
    policy_.Save(*state.mutable_policy());
    critic_.Save(MutableCriticOf(state));
  }

 private:
  // The sums that are kept on the device until an update ends.
  enum Sum : std::uint8_t { kPolicy, kValue, kEntropy, kKl, kNorms, kSums };

  Status PlayStep(bool taught);
  StatusOr<Losses> LearnEpochs(const Schedule& schedule);
  Status LearnMinibatch(const Schedule& schedule, const Tensor& sums,
                        Losses& counts);

  const proto::TrainConfig& config_;
  Workers& workers_;
  ProcessGroup& group_;
  const torch::Device device_;
  Trainee policy_;
  Trainee critic_;
  Minibatch minibatch_;
};

Status DeviceLearner::PlayStep(bool taught) {
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    workers_.actor(worker).FindTurns();
    return Ok();
  }));
  const TensorBatch turns = policy_.inputs.Send(workers_, &Actor::policy_batch);
  const std::vector<float> logits =
      taught ? std::vector<float>() : WaitFor(policy_.Outputs(turns));
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    workers_.actor(worker).Choose(policy_.inputs.From(worker, logits));
    return Ok();
  }));

  const Tensor pending =
      critic_.Outputs(critic_.inputs.Send(workers_, &Actor::critic_batch));
  ZIMO_RETURN_IF_ERROR(workers_.Run(
      [&](int worker) { return workers_.actor(worker).StepTables(); }));
  const std::vector<float> values = WaitFor(pending);
  return workers_.Run([&](int worker) {
    return workers_.actor(worker).Record(critic_.inputs.From(worker, values));
  });
}

StatusOr<Losses> DeviceLearner::LearnEpochs(const Schedule& schedule) {
  const Tensor sums = torch::zeros({kSums}, device_);
  Losses losses;
  const int parts = MinibatchesPerEpoch(config_);
  for (int epoch = 0; epoch < config_.ppo().epochs(); ++epoch) {
    for (int part = 0; part < parts; ++part) {
      minibatch_.Clear();
      for (int worker = 0; worker < workers_.size(); ++worker) {
        Actor& actor = workers_.actor(worker);
        if (part == 0) actor.ShuffleExperience();
        actor.experience().Gather(actor.experience().Part(part, parts),
                                  schedule.reward_shaping, minibatch_);
      }
      ZIMO_RETURN_IF_ERROR(LearnMinibatch(schedule, sums, losses));
    }
  }
  const std::vector<float> totals = WaitFor(sums);
  if (!std::isfinite(totals[kNorms])) return Failure("the loss is not finite");
  return losses += {.policy = totals[kPolicy],
                    .value = totals[kValue],
                    .entropy = totals[kEntropy],
                    .kl = totals[kKl]};
}

Status DeviceLearner::LearnMinibatch(const Schedule& schedule,
                                     const Tensor& sums, Losses& counts) {
  const std::int64_t policy_size = policy_.module.weights().numel();
  Tensor both =
      torch::zeros({policy_size + critic_.module.weights().numel()}, device_);
  const Tensor policy_gradient = both.slice(0, 0, policy_size);
  const Tensor critic_gradient = both.slice(0, policy_size);

  const std::int64_t decisions = minibatch_.critic.decisions();
  if (decisions > 0) {
    const Tensor error = torch::mse_loss(
        critic_.module.Forward(critic_.inputs.Gather(minibatch_.critic)),
        ViewAsTensor(minibatch_.returns, device_), at::Reduction::Sum);
    critic_gradient.copy_(critic_.module.Gradient(error));
    sums[kValue].add_(error.detach());
    counts.decisions += static_cast<double>(decisions);
  }
  const bool policy_learns = schedule.policy_loss != PolicyLoss::kNone;
  if (policy_learns && minibatch_.policy.decisions() > 0) {
    const Tensor logits =
        policy_.module.Forward(policy_.inputs.Gather(minibatch_.policy));
    const bool imitating = schedule.policy_loss == PolicyLoss::kImitation;
    const PolicyTerms terms = imitating
                                  ? ImitationTerms(logits, minibatch_)
                                  : PpoTerms(logits, minibatch_, config_.ppo());
    policy_gradient.copy_(policy_.module.Gradient(
        imitating ? terms.loss : terms.Regularized(schedule)));
    sums[kPolicy].add_(terms.loss.detach());
    sums[kEntropy].add_(terms.entropy.detach());
    sums[kKl].add_(terms.kl);
    counts.learnable += static_cast<double>(minibatch_.policy.decisions());
  }
  both /= std::max<std::int64_t>(decisions, 1) * group_.size();
  ZIMO_RETURN_IF_ERROR(group_.Sum(both));

  const auto step = [&](Trainee& trainee, const Tensor& gradient) {
    // LibTorch's clip_grad_norm_ would wait for the norm, to return it.
    const Tensor norm = gradient.norm();
    sums[kNorms].add_(norm);
    gradient.div_(
        ((norm + 1e-6) / config_.ppo().max_gradient_norm()).clamp_min_(1));
    trainee.optimizer.Step(trainee.module.weights(), gradient,
                           config_.ppo().muon() ? trainee.parameters
                                                : std::span<const Parameter>(),
                           schedule.learning_rate);
  };
  if (policy_learns) step(policy_, policy_gradient);
  step(critic_, critic_gradient);
  return Ok();
}

}  // namespace

Status CheckDevice(const std::string& device) {
  if (device == "cpu") return Ok();
  const bool numbered = device.starts_with("cuda:");
  int index = 0;
  if (numbered ? !absl::SimpleAtoi(device.substr(5), &index) || index < 0
               : device != "cuda") {
    return BadInput("unknown device ", Quoted(device),
                    "; choose from cpu, cuda, cuda:N");
  }
  if (index < torch::cuda::device_count()) return Ok();
  return BadInput("no CUDA GPU is available for --device ", device,
                  ": it needs a GPU and a build against CUDA LibTorch");
}

std::unique_ptr<Learner> MakeDeviceLearner(const LearnerSetup& setup) {
  return std::make_unique<DeviceLearner>(setup);
}

}  // namespace zimo
