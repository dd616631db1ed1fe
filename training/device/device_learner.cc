#include "training/device/device_learner.h"

#include <cstdint>
#include <future>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "training/config.h"
#include "training/device/device_player.h"
#include "training/device/device_shard.h"
#include "training/load_torch.h"
#include "training/networks/module_plan.h"
#include "training/networks/parameters.h"

namespace zimo {
namespace {

DeviceTraining::Start StartOf(const LoadedNetwork& loaded,
                              const proto::NetworkState& state) {
  return {
      PlanModule(loaded.network, loaded.checked, loaded.inputs),
      {state.optimizer_steps(),
       {state.gradient_mean().begin(), state.gradient_mean().end()},
       {state.gradient_variance().begin(), state.gradient_variance().end()}}};
}

class DeviceLearner final : public Learner {
 public:
  DeviceLearner(const LearnerSetup& setup, std::unique_ptr<Device> device,
                std::unique_ptr<DeviceTraining> training)
      : workers_(setup.workers),
        start_(setup.networks),
        queue_(std::move(device)),
        training_(std::move(training)),
        shard_(workers_, queue_, *training_) {}
  // After an error, the queue may still hold work on the networks.
  ~DeviceLearner() override { queue_.WaitUntilIdle(); }

  Minibatch EmptyMinibatch() const override { return {}; }
  int actors_per_thread() const override { return DeviceShard::kHalves; }

  StatusOr<std::vector<const Adviser*>> TakeOn(
      const std::vector<const Adviser*>& advisers) override {
    std::vector<const Adviser*> bots;
    advisers_.clear();
    for (const Adviser* adviser : advisers) {
      if (adviser->bot() == nullptr) continue;
      bots.push_back(adviser);
      ZIMO_ASSIGN_OR_RETURN(advisers_.emplace_back(),
                            LoadBot(*adviser->bot(), queue_.device()));
    }
    shard_.SetAdvisers(advisers_);
    return bots;
  }

  StatusOr<Player> PlayerOf(const BatchableBot& bot) override {
    ZIMO_ASSIGN_OR_RETURN(BatchPolicy policy, MakeDevicePolicy(bot, queue_));
    return Player{.policy = std::move(policy)};
  }

  Status ForEachShard(absl::FunctionRef<Status(Shard&)> play) override {
    shard_.StartRollout();
    return play(shard_);
  }

  Status Step(int part, int parts, const Objective& objective) override {
    ZIMO_RETURN_IF_ERROR(Gather(part, parts, objective));
    ParcelLayout layout;
    const JoinedMinibatch joined(minibatches_, sizes_, layout);
    ZIMO_ASSIGN_OR_RETURN(auto parcel, queue_.device().NewParcel(layout.bytes));
    ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
      joined.Write(worker, *parcel);
      return Ok();
    }));
    const MinibatchView view = joined.ViewIn(*parcel);
    return FollowLastStepWith(
        queue_.Post([this, parcel = std::move(parcel), view, objective] {
          return training_->Learn(*parcel, view, objective);
        }));
  }

  StatusOr<Losses> TakeLosses() override {
    ZIMO_RETURN_IF_ERROR(FollowLastStepWith({}));
    return training_->WaitForLosses();
  }

  std::int64_t policy_steps() const override {
    return training_->steps(NetworkRole::kPolicy);
  }
  void Save(proto::LearnerState& state) const override {
    Store(NetworkRole::kPolicy, start_.policy, *state.mutable_policy());
    Store(NetworkRole::kCritic, start_.critic, MutableCriticOf(state));
  }

 private:
  Status Gather(int part, int parts, const Objective& objective) {
    minibatches_.resize(workers_.size());
    return workers_.Run([&](int worker) {
      // Vectors that lie side by side would share a cache line as they grow.
      Minibatch own = std::move(minibatches_[worker]);
      own.Clear();
      const auto [begin, end] = workers_.Share(worker, workers_.actors());
      for (int index = begin; index < end; ++index) {
        const Experience& experience = workers_.actor(index).experience();
        experience.Gather(experience.Part(part, parts), objective, own);
      }
      minibatches_[worker] = std::move(own);
      return Ok();
    });
  }

  // Waits until the last step has been launched, and so keeps the queue short.
  Status FollowLastStepWith(std::future<Status> next) {
    std::future<Status> last = std::exchange(last_step_, std::move(next));
    return last.valid() ? last.get() : Ok();
  }

  void Store(NetworkRole network, const LoadedNetwork& start,
             proto::NetworkState& state) const {
    StoreNetwork(WithWeights(start.network,
                             ParametersOf(start.network.graph, start.checked),
                             training_->module(network).WaitForWeights()),
                 state);
    const auto [steps, mean, variance] = training_->WaitForOptimizer(network);
    StoreOptimizer(steps, mean, variance, state);
  }

  Workers& workers_;
  const LoadedNetworks start_;
  DeviceQueue queue_;
  const std::unique_ptr<DeviceTraining> training_;
  std::vector<std::unique_ptr<DeviceModule>> advisers_;
  DeviceShard shard_;
  std::vector<Minibatch> minibatches_;  // By worker.
  JoinedMinibatch::Sizes sizes_;
  std::future<Status> last_step_;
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
  ZIMO_ASSIGN_OR_RETURN(const Precision precision, PrecisionOf(setup.config));
  ZIMO_ASSIGN_OR_RETURN(std::unique_ptr<Device> device,
                        torch->OpenDevice(setup.config.device(), precision));
  ZIMO_ASSIGN_OR_RETURN(
      std::unique_ptr<DeviceTraining> training,
      device->StartTraining(
          StartOf(setup.networks.policy, setup.state.policy()),
          StartOf(setup.networks.critic, CriticOf(setup.state)),
          {.max_gradient_norm = ppo.max_gradient_norm(), .muon = ppo.muon()},
          setup.group));
  return std::make_unique<DeviceLearner>(setup, std::move(device),
                                         std::move(training));
}

}  // namespace zimo
