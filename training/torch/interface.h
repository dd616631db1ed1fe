// All that the trainer asks of LibTorch.
//
// LibTorch's classes change their layout with every release, so code that uses
// them runs only with the release that it was compiled for. That code is this
// folder. It becomes a small library of its own, which a user's machine can
// compile for whichever PyTorch it has, and which the trainer loads on first
// use. So it must need no other library and no symbol of the trainer's: only
// plain data and these virtual functions pass between the two.

#ifndef ZIMO_TRAINING_TORCH_INTERFACE_H_
#define ZIMO_TRAINING_TORCH_INTERFACE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "agents/network/graph.h"
#include "base/status.h"
#include "training/losses/losses.h"
#include "training/losses/terms.h"
#include "training/process_group.h"

namespace zimo {

// A checked network, with every choice about how to run it already made.
struct ModulePlan {
  enum class Kind : std::uint8_t { kInput, kFrozen, kTrained, kNode };

  struct Operand {
    int place;  // In `values`.
    // A layer's weights are the only operands that get no batch axis.
    bool is_layer_weight = false;
    // It has a row for each decision, and the node needs one for each choice.
    bool repeated = false;
  };

  struct Value {
    Kind kind;
    TensorShape shape;
    int uses = 0;
    bool is_only_for_heads = false;
    // A frozen tensor's elements, or an input's scales if it has any.
    std::vector<float> numbers = {};
    std::int64_t offset = 0;  // Of a trained tensor, in `weights`.

    Node node = {};
    std::vector<Operand> operands = {};
    bool broadcasts = false;
    bool overwrites_first_operand = false;
  };

  // A layer's matrix within `weights`, for Muon.
  struct Matrix {
    std::int64_t offset;
    std::int64_t rows;
    std::int64_t columns;
  };

  std::vector<Value> values;  // Each comes after its operands.
  int logits = 0;             // A place in `values`.
  bool logits_are_per_choice = false;
  std::vector<int> heads;      // Places too, in the order of their Head.
  std::vector<float> weights;  // Laid out as in networks/parameters.h.
  std::vector<Matrix> matrices;
};

// The arrays of a Batch, which networks/batch.h explains.
struct BatchView {
  struct Column {
    std::span<const std::uint8_t> bytes;
    std::int64_t width;
    bool per_choice;
  };

  std::int64_t decisions;
  std::vector<Column> columns;
  std::span<const std::int64_t> owners;
  std::span<const std::int64_t> actions;
  std::span<const std::int64_t> places;
  std::int64_t places_per_decision;
  std::span<const std::int64_t> decision_rows;
  std::span<const std::int64_t> choice_rows;
};

// The arrays of a Minibatch, which losses/minibatch.h explains.
struct MinibatchView {
  struct Targets {
    std::span<const float> truths;
    std::span<const float> weights;
  };

  BatchView policy;
  std::span<const ChoiceTargets<float>> targets;
  int learnable;
  std::array<Targets, kHeads> heads;
  BatchView critic;
  std::span<const float> returns;
};

// A network on the CPU. Workers may call it at once, each with its own number.
class CpuModule {
 public:
  virtual ~CpuModule() = default;

  virtual std::span<float> weights() = 0;
  // Writes a number for each choice, and then each head's if `for_backward`.
  virtual Status Forward(int worker, const BatchView& batch, bool for_backward,
                         std::span<float> outputs) = 0;
  // Adds to `gradient`, for the worker's last Forward.
  virtual Status Backward(int worker, std::span<const float> output_gradient,
                          std::span<float> gradient) = 0;
};

struct OptimizerState {
  std::int64_t steps;
  std::vector<float> mean;
  std::vector<float> variance;
};

// Of a GPU's matrix products. Weights and their updates are always float32.
enum class Precision : std::uint8_t { kFloat32, kTf32, kBf16 };

// Host memory that goes to a device in one transfer.
class Parcel {
 public:
  virtual ~Parcel() = default;

  virtual std::span<std::uint8_t> bytes() const = 0;
};

// A network on a device. Here and below, only the functions whose names say so
// wait for the device.
class DeviceModule {
 public:
  virtual ~DeviceModule() = default;

  virtual void ForgetInputs() = 0;
  virtual std::vector<float> WaitForWeights() const = 0;
};

// The policy and the critic, which learn together. Each keeps the rows of every
// batch that it is sent, one after another, until it is told to forget them.
class DeviceTraining {
 public:
  struct Start {
    ModulePlan plan;
    OptimizerState optimizer;
  };
  // As in the config's `ppo`.
  struct Settings {
    double max_gradient_norm;
    bool muon;
  };

  virtual ~DeviceTraining() = default;

  virtual DeviceModule& module(NetworkRole network) = 0;
  virtual std::int64_t steps(NetworkRole network) const = 0;
  virtual OptimizerState WaitForOptimizer(NetworkRole network) const = 0;

  // One step of the optimizers. The minibatch lies in the parcel, and has row
  // numbers in place of columns. Rows past the last target are padding.
  virtual Status Learn(const Parcel& parcel, const MinibatchView& minibatch,
                       const Objective& objective) = 0;
  // Of the steps since the last call. One that is not finite is an error.
  virtual StatusOr<Losses> WaitForLosses() = 0;
};

class Device {
 public:
  struct Request {
    DeviceModule* module;
    BatchView batch;
    bool needs_outputs;
  };

  virtual ~Device() = default;

  // Any thread may call it.
  virtual StatusOr<std::unique_ptr<Parcel>> NewParcel(
      std::int64_t bytes) const = 0;
  // For a network that only plays. It never runs in bf16.
  virtual StatusOr<std::unique_ptr<DeviceModule>> Load(
      const ModulePlan& plan) const = 0;
  // The group is one process alone or is from JoinGroup, and must outlive it.
  virtual StatusOr<std::unique_ptr<DeviceTraining>> StartTraining(
      const DeviceTraining::Start& policy, const DeviceTraining::Start& critic,
      const DeviceTraining::Settings& settings, ProcessGroup& group) const = 0;

  // Sends the parcel, in which every batch lies. Gives a number for each choice
  // of each request that needs them, in turn; with none, it does not wait.
  virtual StatusOr<std::vector<float>> WaitForOutputs(
      const Parcel& parcel, std::span<const Request> requests) const = 0;
};

class Torch {
 public:
  virtual std::string version() const = 0;
  virtual int gpus() const = 0;

  virtual StatusOr<std::unique_ptr<CpuModule>> MakeCpuModule(
      const ModulePlan& plan, int workers) const = 0;
  virtual StatusOr<std::unique_ptr<Device>> OpenDevice(
      const std::string& name, Precision precision) const = 0;
  // A group that torch.distributed has set up, for tensors on `device`.
  virtual StatusOr<std::unique_ptr<ProcessGroup>> JoinGroup(
      const std::string& name, const std::string& device) const = 0;

 protected:
  ~Torch() = default;
};

// The library's one symbol.
extern "C" [[gnu::visibility("default")]] const Torch* ZimoTorch();

}  // namespace zimo

#endif  // ZIMO_TRAINING_TORCH_INTERFACE_H_
