#include "training/cpu/cpu_learner.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "training/cpu/cpu_model.h"
#include "training/cpu/optimizer.h"
#include "training/losses/loss_gradients.h"

namespace zimo {
namespace {

// A network with its optimizer.
struct Trainee {
  Trainee(const LoadedNetwork& loaded, const proto::NetworkState& state,
          std::unique_ptr<CpuModel> model, std::size_t first_weight)
      : start(loaded.network),
        parameters(ParametersOf(start.graph, loaded.checked)),
        model(std::move(model)),
        optimizer{state.optimizer_steps(),
                  {state.gradient_mean().begin(), state.gradient_mean().end()},
                  {state.gradient_variance().begin(),
                   state.gradient_variance().end()}},
        first_weight(first_weight) {}

  std::size_t size() const { return optimizer.mean.size(); }
  std::span<float> PartOf(std::span<float> both) const {
    return both.subspan(first_weight, size());
  }

  Network Export() const {
    return WithWeights(start, parameters, model->weights());
  }

  void Save(proto::NetworkState& state) const {
    StoreNetwork(Export(), state);
    StoreOptimizer(optimizer.steps, optimizer.mean, optimizer.variance, state);
  }

  const Network start;
  const std::vector<Parameter> parameters;
  const std::unique_ptr<CpuModel> model;
  CpuOptimizer optimizer;
  const std::size_t first_weight;  // In a gradient of both networks.
  CpuOptimizer::Options next_step = {};
};

// One thread's actor, whose queries that thread answers at once.
class ThreadShard final : public Shard {
 public:
  ThreadShard(int worker, Actor& actor, CpuModel& policy, CpuModel& critic,
              std::vector<float>& outputs)
      : worker_(worker),
        actor_(actor),
        policy_(policy),
        critic_(critic),
        outputs_(outputs) {}

  Status Advance(Job job, std::optional<NetworkRole> next) override {
    ZIMO_RETURN_IF_ERROR(job(actor_));
    if (!next) return Ok();
    Query& query = actor_.queries(*next)[0];
    if (!query.needs_outputs) return Ok();
    CpuModel& model = next == NetworkRole::kPolicy ? policy_ : critic_;
    ZIMO_RETURN_IF_ERROR(model.Predict(worker_, query.batch, outputs_));
    query.outputs = outputs_;
    return Ok();
  }

 private:
  const int worker_;
  Actor& actor_;
  CpuModel& policy_;
  CpuModel& critic_;
  std::vector<float>& outputs_;
};

class CpuLearner : public Learner {
 public:
  CpuLearner(const LearnerSetup& setup, std::unique_ptr<CpuModel> policy,
             std::unique_ptr<CpuModel> critic);

  Minibatch EmptyMinibatch() const override { return empty_minibatch_; }
  int actors_per_thread() const override { return 1; }
  Status ForEachShard(absl::FunctionRef<Status(Shard&)> play) override;
  Status Step(int part, int parts, const Objective& objective) override;
  StatusOr<Losses> TakeLosses() override;

  std::int64_t policy_steps() const override { return policy_.optimizer.steps; }
  void Save(proto::LearnerState& state) const override {
    policy_.Save(*state.mutable_policy());
    critic_.Save(MutableCriticOf(state));
  }

 private:
  // What one worker writes, on cache lines of its own.
  struct alignas(64) Workspace {
    Minibatch minibatch;
    std::vector<float> outputs = {};
    std::vector<float> gradient = {};  // Of both networks, since the last step.
    std::vector<float> scratch = {};
    std::int64_t decisions = 0;  // Since the last step.
    Losses losses = {};
    Seconds longest_task = {};
  };

  // The part of an optimizer's step that one thread takes whole.
  struct Task {
    Trainee* trainee;
    const Parameter* parameter;
  };

  Status AddGradients(int worker, std::span<const int> decisions,
                      const Objective& objective);
  Status AddGradient(int worker, const Objective& objective);
  Status PoolGradients();
  Status StepOptimizers(const Objective& objective);

  const proto::TrainConfig& config_;
  Workers& workers_;
  ProcessGroup& group_;
  const Minibatch empty_minibatch_;
  Trainee policy_;
  Trainee critic_;
  std::vector<Workspace> workspaces_;
  std::vector<float> gradient_;  // Of both networks, over all workers.
  std::vector<Task> tasks_;
};

CpuLearner::CpuLearner(const LearnerSetup& setup,
                       std::unique_ptr<CpuModel> policy,
                       std::unique_ptr<CpuModel> critic)
    : config_(setup.config),
      workers_(setup.workers),
      group_(setup.group),
      empty_minibatch_{.policy = EmptyBatch(setup.networks.policy),
                       .critic = EmptyBatch(setup.networks.critic)},
      policy_(setup.networks.policy, setup.state.policy(), std::move(policy),
              0),
      critic_(setup.networks.critic, CriticOf(setup.state), std::move(critic),
              policy_.size()),
      workspaces_(workers_.size(), {empty_minibatch_}),
      gradient_(policy_.size() + critic_.size()) {
  for (Workspace& workspace : workspaces_) {
    workspace.gradient.resize(gradient_.size());
  }
  for (Trainee* trainee : {&policy_, &critic_}) {
    for (const Parameter& parameter : trainee->parameters) {
      tasks_.push_back({trainee, &parameter});
    }
  }
  // With the largest first, the threads finish close together.
  std::ranges::sort(tasks_, std::greater(),
                    [](const Task& task) { return task.parameter->size; });
}

Status CpuLearner::ForEachShard(absl::FunctionRef<Status(Shard&)> play) {
  return workers_.Run([&](int worker) {
    ThreadShard shard(worker, workers_.actor(worker), *policy_.model,
                      *critic_.model, workspaces_[worker].outputs);
    return play(shard);
  });
}

Status CpuLearner::Step(int part, int parts, const Objective& objective) {
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    return AddGradients(worker,
                        workers_.actor(worker).experience().Part(part, parts),
                        objective);
  }));
  ZIMO_RETURN_IF_ERROR(PoolGradients());
  return StepOptimizers(objective);
}

StatusOr<Losses> CpuLearner::TakeLosses() {
  Losses losses;
  for (Workspace& workspace : workspaces_) {
    losses += std::exchange(workspace.losses, {});
  }
  return losses;
}

Status CpuLearner::AddGradients(int worker, std::span<const int> decisions,
                                const Objective& objective) {
  Workspace& workspace = workspaces_[worker];
  workspace.decisions = std::ssize(decisions);
  const std::size_t most = policy_.model->most_decisions_at_once();
  while (!decisions.empty()) {
    const std::size_t pieces_left = (decisions.size() + most - 1) / most;
    const std::size_t count = decisions.size() / pieces_left;
    workspace.minibatch.Clear();
    workers_.actor(worker).experience().Gather(decisions.first(count),
                                               objective, workspace.minibatch);
    ZIMO_RETURN_IF_ERROR(AddGradient(worker, objective));
    decisions = decisions.subspan(count);
  }
  for (const Trainee* trainee : {&policy_, &critic_}) {
    trainee->model->FinishGradient(worker, trainee->PartOf(workspace.gradient));
  }
  return Ok();
}

Status CpuLearner::AddGradient(int worker, const Objective& objective) {
  Workspace& workspace = workspaces_[worker];
  const Minibatch& minibatch = workspace.minibatch;
  ZIMO_RETURN_IF_ERROR(
      critic_.model->Forward(worker, minibatch.critic, workspace.outputs));
  workspace.losses += DifferentiateValueLoss(minibatch, workspace.outputs);
  ZIMO_RETURN_IF_ERROR(
      critic_.model->Backward(worker, minibatch.critic, workspace.outputs,
                              critic_.PartOf(workspace.gradient)));
  if (objective.policy_loss == PolicyLoss::kNone ||
      minibatch.policy.decisions() == 0) {
    return Ok();
  }
  ZIMO_RETURN_IF_ERROR(
      policy_.model->Forward(worker, minibatch.policy, workspace.outputs));
  workspace.losses +=
      DifferentiatePolicyLoss(minibatch, objective, workspace.outputs);
  return policy_.model->Backward(worker, minibatch.policy, workspace.outputs,
                                 policy_.PartOf(workspace.gradient));
}

Status CpuLearner::PoolGradients() {
  std::int64_t decisions = 0;
  for (const Workspace& workspace : workspaces_) {
    decisions += workspace.decisions;
  }
  const float share =
      1 /
      static_cast<float>(std::max<std::int64_t>(decisions, 1) * group_.size());
  const Clock::time_point start = Clock::now();
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    const auto [begin, end] =
        workers_.Share(worker, static_cast<int>(gradient_.size()));
    std::fill(gradient_.begin() + begin, gradient_.begin() + end, 0);
    // Always in worker order, so that rounding is repeatable.
    for (Workspace& workspace : workspaces_) {
      for (int i = begin; i < end; ++i) {
        gradient_[i] += share * std::exchange(workspace.gradient[i], 0);
      }
    }
    return Ok();
  }));
  // Each added thread brings one more gradient to add.
  workers_.CountAsSerial(Clock::now() - start);
  return group_.Sum(gradient_);
}

Status CpuLearner::StepOptimizers(const Objective& objective) {
  const auto learns = [&](const Trainee* trainee) {
    return trainee == &critic_ || objective.policy_loss != PolicyLoss::kNone;
  };
  Losses& losses = workspaces_[0].losses;
  ++losses.minibatches;
  for (Trainee* trainee : {&policy_, &critic_}) {
    const std::span<const float> own = trainee->PartOf(gradient_);
    const float norm = std::sqrt(
        std::transform_reduce(own.begin(), own.end(), own.begin(), 0.F));
    if (!std::isfinite(norm)) return Failure("the loss is not finite");
    const auto most = static_cast<float>(config_.ppo().max_gradient_norm());
    const bool is_policy = trainee == &policy_;
    (is_policy ? losses.policy_gradient_norm : losses.critic_gradient_norm) +=
        norm;
    trainee->next_step = {
        static_cast<float>(is_policy ? objective.policy_learning_rate
                                     : objective.critic_learning_rate),
        std::min(most / (norm + 1e-6F), 1.F), config_.ppo().muon()};
    trainee->optimizer.steps += learns(trainee);
  }

  std::atomic<std::size_t> next_task = 0;
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    Workspace& workspace = workspaces_[worker];
    workspace.longest_task = {};
    for (std::size_t at = next_task++; at < tasks_.size(); at = next_task++) {
      const auto [trainee, parameter] = tasks_[at];
      if (!learns(trainee)) continue;
      const Clock::time_point start = Clock::now();
      trainee->optimizer.Step(*parameter, trainee->next_step,
                              trainee->PartOf(gradient_),
                              trainee->model->weights(), workspace.scratch);
      trainee->model->NoteChange(*parameter);
      workspace.longest_task =
          std::max<Seconds>(workspace.longest_task, Clock::now() - start);
    }
    return Ok();
  }));
  workers_.CountAsSerial(
      std::ranges::max_element(workspaces_, {}, &Workspace::longest_task)
          ->longest_task);
  return Ok();
}

}  // namespace

StatusOr<std::unique_ptr<Learner>> MakeCpuLearner(const LearnerSetup& setup) {
  const int workers = setup.workers.size();
  ZIMO_ASSIGN_OR_RETURN(auto policy,
                        MakeFastestModel(setup.networks.policy, workers));
  ZIMO_ASSIGN_OR_RETURN(auto critic,
                        MakeFastestModel(setup.networks.critic, workers));
  return std::make_unique<CpuLearner>(setup, std::move(policy),
                                      std::move(critic));
}

}  // namespace zimo
