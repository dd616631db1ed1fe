// The trainer's networks and batches, in the plain forms that LibTorch's side
// of torch/interface.h takes.

#ifndef ZIMO_TRAINING_NETWORKS_MODULE_PLAN_H_
#define ZIMO_TRAINING_NETWORKS_MODULE_PLAN_H_

#include <span>

#include "agents/network/graph.h"
#include "agents/network/graph_check.h"
#include "env/observation/encoder.h"
#include "training/networks/batch.h"
#include "training/torch/interface.h"

namespace zimo {

ModulePlan PlanModule(const Network& network, const CheckedGraph& checked,
                      std::span<const EncoderInput> inputs);

// Valid until the batch is changed.
BatchView ViewOf(const Batch& batch);

}  // namespace zimo

#endif  // ZIMO_TRAINING_NETWORKS_MODULE_PLAN_H_
