#include "training/learner.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <utility>

#include "ATen/Parallel.h"
#include "torch/csrc/autograd/autograd.h"
#include "torch/cuda.h"
#include "torch/optim/adam.h"
#include "torch/utils.h"
#include "training/network.h"
#include "training/weights.h"

namespace zimo {
namespace {

using torch::Tensor;
using Floats = google::protobuf::RepeatedField<float>;

// Finite, so that an empty slot's 0 x log 0 is 0 and not NaN.
constexpr float kEmptySlotLogit = -1e4F;

// LibTorch throws, and the pool's jobs must not.
template <typename Body>
auto Guarded(Body body) -> decltype(body()) {
  try {
    at::init_num_threads();
    return body();
  } catch (const c10::Error& error) {
    return Failure("LibTorch: ", error.what_without_backtrace());
  } catch (const std::exception& error) {
    return Failure("LibTorch: ", error.what());
  }
}

Tensor ToTensor(const Floats& values, torch::Device device) {
  return torch::tensor(c10::ArrayRef(values.data(), values.size())).to(device);
}

void CopyOut(const Tensor& tensor, void* out) {
  const Tensor dense = tensor.detach().cpu().contiguous();
  if (dense.numel() > 0) {
    std::memcpy(out, dense.const_data_ptr(), dense.nbytes());
  }
}

void CopyOut(const Tensor& tensor, Floats& out) {
  out.resize(static_cast<int>(tensor.numel()));
  CopyOut(tensor, out.mutable_data());
}

struct PpoTerms {
  Tensor policy;
  Tensor value;
  Tensor entropy;
  Tensor kl;
};

// Each term is summed over the batch.
PpoTerms PpoLoss(const Network::Outputs& outputs, const Tensor& targets,
                 double clip) {
  const auto column = [&](std::size_t offset) {
    return targets.select(1, static_cast<std::int64_t>(offset / sizeof(float)));
  };
  const Tensor advantage = column(offsetof(Target, advantage));
  const Tensor learnable = column(offsetof(Target, learnable));
  const Tensor slot = column(offsetof(Target, slot)).to(torch::kLong);

  const Tensor log_probabilities =
      torch::full({targets.size(0) * Features::kSlots}, kEmptySlotLogit,
                  targets.options())
          .scatter(0, outputs.places, outputs.logits)
          .view({-1, Features::kSlots})
          .log_softmax(1);
  const Tensor log_ratio =
      (log_probabilities.gather(1, slot.unsqueeze(1)).squeeze(1) -
       column(offsetof(Target, old_log_probability))) *
      learnable;
  const Tensor ratio = log_ratio.exp();
  const Tensor gain = torch::minimum(
      ratio * advantage, ratio.clamp(1 - clip, 1 + clip) * advantage);
  const Tensor filled = log_probabilities.view(-1).gather(0, outputs.places);
  // Squared error, so that the critic learns the mean however long the tail.
  return {-gain.dot(learnable),
          torch::mse_loss(outputs.values, targets.narrow(1, 0, kMaxPlayers),
                          at::Reduction::Sum) /
              kMaxPlayers,
          -filled.exp().dot(filled), (ratio - 1 - log_ratio).sum()};
}

}  // namespace

Status CheckDevice(const std::string& device) {
  if (device == "cpu") return Ok();
  const bool numbered = device.starts_with("cuda:");
  const std::int64_t index =
      numbered ? ParseInteger(device.substr(5)).value_or(-1) : 0;
  if ((device != "cuda" && !numbered) || index < 0) {
    return BadInput("unknown device ", Quoted(device),
                    "; choose from cpu, cuda, cuda:N");
  }
  if (index < torch::cuda::device_count()) return Ok();
  return BadInput("no CUDA GPU is available for --device ", device,
                  ": it needs a GPU and a build against CUDA LibTorch");
}

StatusOr<std::vector<std::string>> GatherBytes(Team& team,
                                               const std::string& device,
                                               const std::string& bytes) {
  if (team.size() == 1) return std::vector{bytes};
  // Each process fills its own row of zeros, so the sum is every row.
  const auto gather = [&](const void* own, std::size_t size,
                          std::size_t width) -> StatusOr<std::string> {
    Tensor rows = torch::zeros({team.size(), static_cast<std::int64_t>(width)},
                               torch::kByte);
    std::memcpy(rows[team.rank()].data_ptr(), own, size);
    rows = rows.to(torch::Device(device));
    ZIMO_RETURN_IF_ERROR(team.Sum(rows));
    std::string all(rows.nbytes(), '\0');
    CopyOut(rows, all.data());
    return all;
  };
  return Guarded([&]() -> StatusOr<std::vector<std::string>> {
    const std::size_t size = bytes.size();
    ZIMO_ASSIGN_OR_RETURN(const std::string packed,
                          gather(&size, sizeof(size), sizeof(size)));
    std::vector<std::size_t> sizes(team.size());
    std::memcpy(sizes.data(), packed.data(), packed.size());
    const std::size_t width = std::ranges::max(sizes) + 1;
    ZIMO_ASSIGN_OR_RETURN(const std::string rows,
                          gather(bytes.data(), size, width));
    std::vector<std::string> parts(sizes.size());
    for (std::size_t rank = 0; rank < sizes.size(); ++rank) {
      parts[rank] = rows.substr(rank * width, sizes[rank]);
    }
    return parts;
  });
}

Losses& Losses::operator+=(const Losses& other) {
  decisions += other.decisions;
  learnable += other.learnable;
  policy += other.policy;
  value += other.value;
  entropy += other.entropy;
  kl += other.kl;
  return *this;
}

struct Learner::Tensors {
  Tensors(const proto::TrainConfig& config, const proto::LearnerState& state,
          int workers)
      : device(config.device()),
        specs(WeightSpecs(config.network())),
        inputs{ToTensor(state.input_mean(), device),
               ToTensor(state.input_scale(), device)},
        weights(ToTensor(state.weights(), device).requires_grad_()),
        adam({weights}),
        gradients(workers),
        decisions(workers),
        reward_unit(state.reward_unit()) {}

  torch::optim::AdamParamState* Moments() {
    const auto found = adam.state().find(weights.unsafeGetTensorImpl());
    if (found == adam.state().end()) return nullptr;
    return static_cast<torch::optim::AdamParamState*>(found->second.get());
  }

  torch::Device device;
  std::vector<WeightSpec> specs;
  Standardizer inputs;
  Tensor weights;
  torch::optim::Adam adam;
  // By worker, summed over its decisions since the last step.
  std::vector<Tensor> gradients;
  std::vector<std::int64_t> decisions;
  double reward_unit;
};

Learner::Learner(const proto::TrainConfig& config,
                 const proto::LearnerState& state, int workers, Team& team)
    : config_(config), team_(team) {
  at::set_num_threads(1);
  tensors_ = std::make_unique<Tensors>(config, state, workers);
  if (state.adam_steps() == 0) return;
  auto moments = std::make_unique<torch::optim::AdamParamState>();
  moments->step(state.adam_steps());
  moments->exp_avg(ToTensor(state.adam_mean(), tensors_->device));
  moments->exp_avg_sq(ToTensor(state.adam_variance(), tensors_->device));
  tensors_->adam.state()[tensors_->weights.unsafeGetTensorImpl()] =
      std::move(moments);
}

Learner::~Learner() = default;

Status Learner::Predict(const Batch& batch, Predictions& out) const {
  return Guarded([&] {
    const torch::NoGradGuard no_gradients;
    const Network network(tensors_->specs, tensors_->weights.detach(),
                          tensors_->inputs);
    const Network::Outputs outputs = network.Run(batch);
    out.logits.resize(batch.choices.size());
    out.values.resize(batch.states.size());
    CopyOut(outputs.logits, out.logits.data());
    CopyOut(outputs.values, out.values.data());
    return Ok();
  });
}

StatusOr<Losses> Learner::AddGradient(int worker, const Batch& batch,
                                      const std::vector<Target>& targets,
                                      const Schedule& schedule) {
  return Guarded([&]() -> StatusOr<Losses> {
    // A leaf of its own keeps this worker's graph apart from the others'.
    const Tensor weights = tensors_->weights.detach().requires_grad_();
    const Network network(tensors_->specs, weights, tensors_->inputs);
    const PpoTerms terms =
        PpoLoss(network.Run(batch), Wrap<float>(targets, tensors_->device),
                config_.ppo().clip());
    Tensor loss = terms.value;
    if (schedule.train_policy) {
      loss = loss + terms.policy - schedule.entropy * terms.entropy;
    }
    const Tensor gradient = torch::autograd::grad({loss}, {weights}).front();
    Tensor& sum = tensors_->gradients[worker];
    sum = sum.defined() ? sum.add_(gradient) : gradient;
    tensors_->decisions[worker] += std::ssize(targets);

    Losses losses = {.decisions = static_cast<double>(targets.size()),
                     .policy = terms.policy.item<double>(),
                     .value = terms.value.item<double>(),
                     .entropy = terms.entropy.item<double>(),
                     .kl = terms.kl.item<double>()};
    for (const Target& target : targets) losses.learnable += target.learnable;
    return losses;
  });
}

Status Learner::Step(const Schedule& schedule) {
  return Guarded([&] {
    const torch::NoGradGuard no_gradients;
    Tensors& own = *tensors_;
    // Always in worker order, so that rounding is repeatable.
    Tensor gradient = torch::zeros_like(own.weights);
    std::int64_t decisions = 0;
    for (std::size_t worker = 0; worker < own.gradients.size(); ++worker) {
      if (own.gradients[worker].defined()) {
        gradient += std::exchange(own.gradients[worker], {});
      }
      decisions += std::exchange(own.decisions[worker], 0);
    }
    gradient /= std::max<std::int64_t>(decisions, 1) * team_.size();
    ZIMO_RETURN_IF_ERROR(team_.Sum(gradient));

    // Clipped apart, so that one huge hand in the critic's loss cannot shrink
    // the policy's step.
    for (const Tensor& part :
         gradient.tensor_split(std::vector{own.specs[kCriticWeight].offset})) {
      const auto norm = part.norm().item<double>();
      if (!std::isfinite(norm)) return Failure("the loss is not finite");
      const double most = config_.ppo().max_gradient_norm();
      if (norm > most) part.mul_(most / norm);
    }
    own.weights.mutable_grad() = gradient;
    own.adam.param_groups().front().options().set_lr(schedule.learning_rate);
    own.adam.step();
    return Ok();
  });
}

proto::LearnerState Learner::State() const {
  proto::LearnerState state;
  CopyOut(tensors_->weights, *state.mutable_weights());
  CopyOut(tensors_->inputs.mean, *state.mutable_input_mean());
  CopyOut(tensors_->inputs.scale, *state.mutable_input_scale());
  state.set_reward_unit(tensors_->reward_unit);
  if (const auto* moments = tensors_->Moments()) {
    state.set_adam_steps(moments->step());
    CopyOut(moments->exp_avg(), *state.mutable_adam_mean());
    CopyOut(moments->exp_avg_sq(), *state.mutable_adam_variance());
  }
  return state;
}

}  // namespace zimo
