#include "training/device/device_learner.h"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "training/load_torch.h"
#include "training/networks/module_plan.h"
#include "training/networks/parameters.h"

namespace zimo {
namespace {

DeviceNetworks::Start StartOf(const LoadedNetwork& loaded,
                              const proto::NetworkState& state) {
  return {
      PlanModule(loaded.network, loaded.checked, loaded.inputs),
      {state.optimizer_steps(),
       {state.gradient_mean().begin(), state.gradient_mean().end()},
       {state.gradient_variance().begin(), state.gradient_variance().end()}}};
}

// One of the device's networks, as all the actors share it.
class SharedNetwork {
 public:
  SharedNetwork(const LoadedNetwork& loaded, DeviceNetwork& on_device)
      : start_(loaded.network),
        parameters_(ParametersOf(start_.graph, loaded.checked)),
        on_device_(on_device),
        joined_(EmptyBatch(loaded)) {}

  void StartRollout() {
    on_device_.ForgetInputs();
    decisions_sent_ = choices_sent_ = 0;
  }

  // Sends every actor's batch as one, and tells each where its rows are kept.
  Status Send(Workers& workers, NetworkRole role, bool forward) {
    joined_.Clear();
    first_choices_.clear();
    outputs_.clear();
    for (int worker = 0; worker < workers.size(); ++worker) {
      Batch& batch = workers.actor(worker).batch(role);
      first_choices_.push_back(joined_.choices());
      batch.NumberRowsFrom(decisions_sent_, choices_sent_);
      decisions_sent_ += batch.decisions();
      choices_sent_ += batch.choices();
      joined_.Append(batch);
    }
    return on_device_.Send(ViewOf(joined_), forward);
  }

  Status WaitForOutputs() {
    ZIMO_ASSIGN_OR_RETURN(outputs_, on_device_.WaitForOutputs());
    return Ok();
  }

  // For the batch sent last; none, unless they were waited for.
  std::span<const float> OutputsOf(int worker) const {
    if (outputs_.empty()) return {};
    return std::span(outputs_).subspan(first_choices_[worker]);
  }

  void Save(proto::NetworkState& state) const {
    StoreNetwork(WithWeights(start_, parameters_, on_device_.WaitForWeights()),
                 state);
    const auto [steps, mean, variance] = on_device_.WaitForOptimizer();
    StoreOptimizer(steps, mean, variance, state);
  }

 private:
  const Network start_;
  const std::vector<Parameter> parameters_;
  DeviceNetwork& on_device_;
  Batch joined_;
  std::vector<std::int64_t> first_choices_;  // By worker, in `joined_`.
  std::vector<float> outputs_;
  std::int64_t decisions_sent_ = 0;
  std::int64_t choices_sent_ = 0;
};

// All its actors are one shard.
class DeviceLearner final : public Learner, Shard {
 public:
  DeviceLearner(const LearnerSetup& setup,
                std::unique_ptr<DeviceNetworks> networks)
      : workers_(setup.workers),
        networks_(std::move(networks)),
        policy_(setup.networks.policy, networks_->policy()),
        critic_(setup.networks.critic, networks_->critic()) {}

  Minibatch EmptyMinibatch() const override { return {}; }

  Status ForEachShard(absl::FunctionRef<Status(Shard&)> play) override {
    policy_.StartRollout();
    critic_.StartRollout();
    return play(*this);
  }

  Status Step(int part, int parts, const Objective& objective) override {
    minibatch_.Clear();
    for (int worker = 0; worker < workers_.size(); ++worker) {
      const Experience& experience = workers_.actor(worker).experience();
      experience.Gather(experience.Part(part, parts), objective, minibatch_);
    }
    return networks_->Learn(ViewOf(minibatch_), objective);
  }

  StatusOr<Losses> TakeLosses() override { return networks_->WaitForLosses(); }

  std::int64_t policy_steps() const override {
    return networks_->policy().steps();
  }
  void Save(proto::LearnerState& state) const override {
    policy_.Save(*state.mutable_policy());
    critic_.Save(MutableCriticOf(state));
  }

 private:
  Status ForEachActor(Job job) override {
    return workers_.Run([&](int worker) {
      return job(workers_.actor(worker), last_sent_->OutputsOf(worker));
    });
  }
  Status Send(NetworkRole network, bool forward) override {
    last_sent_ = network == NetworkRole::kPolicy ? &policy_ : &critic_;
    return last_sent_->Send(workers_, network, forward);
  }
  Status Wait() override { return last_sent_->WaitForOutputs(); }

  Workers& workers_;
  const std::unique_ptr<DeviceNetworks> networks_;
  SharedNetwork policy_;
  SharedNetwork critic_;
  SharedNetwork* last_sent_ = &policy_;
  Minibatch minibatch_;
};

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
  ZIMO_ASSIGN_OR_RETURN(const Torch* torch, LoadTorch());
  if (index < torch->gpus()) return Ok();
  return BadInput("no CUDA GPU is available for --device ", device,
                  ": PyTorch ", torch->version(), " sees ", torch->gpus(),
                  ". It needs a GPU, and a PyTorch that was built for CUDA");
}

StatusOr<std::unique_ptr<Learner>> MakeDeviceLearner(
    const LearnerSetup& setup) {
  const proto::PpoConfig& ppo = setup.config.ppo();
  ZIMO_ASSIGN_OR_RETURN(const Torch* torch, LoadTorch());
  ZIMO_ASSIGN_OR_RETURN(
      std::unique_ptr<DeviceNetworks> networks,
      torch->MakeDeviceNetworks(
          StartOf(setup.networks.policy, setup.state.policy()),
          StartOf(setup.networks.critic, CriticOf(setup.state)),
          {.max_gradient_norm = ppo.max_gradient_norm(), .muon = ppo.muon()},
          setup.config.device(), setup.group));
  return std::make_unique<DeviceLearner>(setup, std::move(networks));
}

}  // namespace zimo
