// A bot on a device, for the matches that measure a run.

#ifndef ZIMO_TRAINING_DEVICE_DEVICE_PLAYER_H_
#define ZIMO_TRAINING_DEVICE_DEVICE_PLAYER_H_

#include <memory>

#include "base/status.h"
#include "eval/arena.h"
#include "training/device/device_queue.h"
#include "training/rollout/adviser.h"

namespace zimo {

StatusOr<std::unique_ptr<DeviceModule>> LoadBot(const BatchableBot& bot,
                                                const Device& device);

// It plays the bot's favourite. Both arguments must outlive it.
StatusOr<BatchPolicy> MakeDevicePolicy(const BatchableBot& bot,
                                       DeviceQueue& queue);

}  // namespace zimo

#endif  // ZIMO_TRAINING_DEVICE_DEVICE_PLAYER_H_
