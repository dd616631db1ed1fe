#include "training/device/device_player.h"

#include <array>
#include <functional>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "training/device/packing.h"
#include "training/networks/module_plan.h"

namespace zimo {
namespace {

// Each of the arena's threads sends its own batches.
class DevicePolicy {
 public:
  DevicePolicy(const BatchableBot& bot, std::unique_ptr<DeviceModule> module,
               DeviceQueue& queue)
      : bot_(bot), module_(std::move(module)), queue_(queue) {}

  Status Decide(std::span<const SeatView> views,
                std::span<const TurnPlace> /*places*/,
                std::span<Action> actions) {
    Batch batch = bot_.EmptyBatch();
    for (const SeatView& view : views) bot_.AddTo(batch, view);
    ZIMO_ASSIGN_OR_RETURN(const std::vector<float> logits, LogitsOf(batch));
    for (int row = 0; row < std::ssize(views); ++row) {
      const ActionSet legal = views[row].legal();
      const auto own =
          std::span(logits).subspan(batch.FirstChoice(row), legal.size());
      actions[row] = bot_.bot().RankFrom(views[row], own)[0].action;
    }
    return Ok();
  }

 private:
  JoinedBatch Padded(const Batch& batch, ParcelLayout& layout) {
    const std::scoped_lock lock(mutex_);
    return {std::array{&batch}, JoinedBatch::Inputs::kBytes, size_, layout};
  }

  StatusOr<std::vector<float>> LogitsOf(const Batch& batch) {
    const Device& device = queue_.device();
    ParcelLayout layout;
    const JoinedBatch padded = Padded(batch, layout);
    ZIMO_ASSIGN_OR_RETURN(const auto parcel, device.NewParcel(layout.bytes));
    padded.Write(0, *parcel);
    const Device::Request request = {module_.get(), padded.ViewIn(*parcel),
                                     /*needs_outputs=*/true};
    return queue_
        .Post([&] { return device.WaitForOutputs(*parcel, {&request, 1}); })
        .get();
  }

  const BatchableBot& bot_;
  const std::unique_ptr<DeviceModule> module_;
  DeviceQueue& queue_;
  std::mutex mutex_;
  BatchSize size_;
};

}  // namespace

StatusOr<std::unique_ptr<DeviceModule>> LoadBot(const BatchableBot& bot,
                                                const Device& device) {
  return device.Load(
      PlanModule(bot.network(), bot.checked(), bot.bot().encoder().inputs));
}

StatusOr<BatchPolicy> MakeDevicePolicy(const BatchableBot& bot,
                                       DeviceQueue& queue) {
  ZIMO_ASSIGN_OR_RETURN(auto module, LoadBot(bot, queue.device()));
  return BatchPolicy(std::bind_front(
      &DevicePolicy::Decide,
      std::make_shared<DevicePolicy>(bot, std::move(module), queue)));
}

}  // namespace zimo
