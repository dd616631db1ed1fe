// The policy network, version 1, without LibTorch. Each legal action is scored
// from its own features and a summary of the context:
//
//   summary = relu(context(standardize(context bytes)))
//   joined  = relu(choice(standardize(choice bytes)) + mix(summary))
//   logit   = logit(relu(hidden(joined)))
//
// Each layer is a tensor NAME.weight, [outputs, inputs]; `context`, `mix` and
// `hidden` have a NAME.bias too. Standardizing is (byte - NAME.mean) x
// NAME.scale.

#ifndef ZIMO_AGENTS_BOT_POLICY_NETWORK_H_
#define ZIMO_AGENTS_BOT_POLICY_NETWORK_H_

#include <vector>

#include "agents/bot/dense_layer.h"
#include "agents/bot/safetensors.h"
#include "base/small_vector.h"
#include "base/status.h"
#include "env/observation/features.h"

namespace zimo {

struct PolicyWidths {
  int summary;
  int joined;
  int hidden;

  bool operator==(const PolicyWidths&) const = default;
};

// Refuses tensors that are missing, misshapen, surplus or not finite.
StatusOr<PolicyWidths> CheckPolicyTensors(const FloatTensors& tensors);

// One for each filled slot of the features.
using Logits = SmallVector<float, Features::kSlots>;

class PolicyNetwork {
 public:
  static StatusOr<PolicyNetwork> Create(const FloatTensors& tensors);

  // Thread-safe, and allocates nothing.
  Logits Evaluate(const Features& features) const;

 private:
  PolicyNetwork() = default;

  DenseLayer context_;
  DenseLayer mix_;
  DenseLayer choice_;
  DenseLayer hidden_;
  std::vector<float> logit_;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_POLICY_NETWORK_H_
