// The trainer's reading of a graph, against the runtime's and against plain
// LibTorch.

#include "training/torch/graph_module.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "agents/network/interpreter.h"
#include "base/wide_code.h"
#include "gtest/gtest.h"
#include "tests/fuzz/graph_target.h"
#include "tests/support/must.h"
#include "tests/training/second_device.h"
#include "torch/types.h"
#include "training/cpu/cpu_model.h"
#include "training/networks/choices.h"
#include "training/networks/module_plan.h"
#include "training/networks/resnet.h"

namespace zimo {
namespace {

using torch::Tensor;

constexpr int kIdleInput = 7;
constexpr int kIdleValue = 2;

// Random `features` rows, with from one to five choices.
struct Decisions {
  explicit Decisions(const CheckedGraph& graph, float zeros = 0)
      : batch(graph, encoder.inputs) {
    Random random(3);
    ActionSet legal;
    for (int turn = 0; turn < 20; ++turn) {
      const int slot = turn % 5;
      if (slot == 0) legal = {};
      std::vector<std::uint8_t>& row = rows.emplace_back(encoder.bytes);
      for (std::uint8_t& byte : row) {
        byte = random.Uniform() < zeros ? 0 : 1 + random.Below(3);
      }
      // Some inputs never change, which the `choices` model makes use of.
      for (std::size_t at = 0; zeros > 0 && at < row.size(); at += 16) {
        row[at + 3] = 0;
        row[at + kIdleInput] = kIdleValue;
      }
      legal.Add(Action(3 * slot));
      legals.push_back(legal);
      batch.AddDecision(row.data());
      for (int i = 0; i <= slot; ++i) {
        batch.AddChoice(row.data(), i, Action(3 * i));
      }
    }
  }

  const Encoder& encoder = *Must(FindEncoder("features"));
  Batch batch;
  std::vector<std::vector<std::uint8_t>> rows;
  std::vector<ActionSet> legals;
};

TEST(GraphModuleTest, EveryOperationAgreesWithTheRuntime) {
  const auto& inputs = Must(FindEncoder("features"))->inputs;
  for (const std::string& graph : ChoiceGraphSeeds()) {
    const Network network = Must(NetworkFromJson(graph));
    const CheckedGraph checked = Must(CheckGraph(network, inputs));
    const Decisions decisions(checked);
    const Interpreter runtime = Must(Interpreter::Create(network, inputs));
    std::vector<float> expected;
    for (std::size_t row = 0; row < decisions.rows.size(); ++row) {
      const Logits logits =
          runtime.Evaluate(decisions.rows[row].data(), decisions.legals[row]);
      expected.insert(expected.end(), logits.begin(), logits.end());
    }
    const GraphModule module(PlanModule(network, checked, inputs), torch::kCPU);
    const Tensor logits = module.Forward(
        AsTensors(ViewOf(decisions.batch), Delivery(torch::kCPU)));
    // A divisor can be exactly 0, and only the runtime mends what follows.
    const Tensor finite = logits.isfinite();
    EXPECT_GT(finite.sum().item<int>(), logits.numel() * 3 / 4) << graph;
    EXPECT_TRUE(torch::allclose(
        logits.masked_select(finite),
        ViewAsTensor(expected, torch::kCPU).masked_select(finite),
        /*rtol=*/1e-4, /*atol=*/1e-4))
        << graph;
    EXPECT_EQ(module.Gradient(logits.sum()).numel(),
              CountTrainedWeights(network));

    const GraphModule moved(module.plan(), at::Device(kSecondDevice));
    const Tensor there = moved.Forward(AsTensors(
        ViewOf(decisions.batch), Delivery(at::Device(kSecondDevice))));
    EXPECT_TRUE(torch::allclose(there.cpu().masked_select(finite),
                                logits.masked_select(finite), 1e-4, 1e-4))
        << graph;
    EXPECT_EQ(moved.Gradient(there.sum()).device(), there.device());
  }
}

// Each model's gradient, twice over, since Backward must add.
std::vector<float> GradientOf(CpuModel& model, const Batch& batch,
                              const Tensor& expected,
                              const Tensor& derivatives) {
  std::vector<float> outputs;
  Must(model.Predict(0, batch, outputs));
  EXPECT_TRUE(torch::allclose(ViewAsTensor(outputs, torch::kCPU), expected,
                              1e-4, 1e-4));
  std::vector<float> gradient(model.weights().size());
  for (int pass = 0; pass < 2; ++pass) {
    Must(model.Forward(0, batch, outputs));
    Must(model.Backward(
        0, batch, {derivatives.data_ptr<float>(), outputs.size()}, gradient));
  }
  model.FinishGradient(0, gradient);
  return gradient;
}

// A width of 128 fills whole vectors, and 79 ends in smaller ones of each size.
class EveryWidth : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, EveryWidth, testing::Values(40, 79, 128));

// The module works in place, and the `choices` model has its own backward pass.
TEST_P(EveryWidth, OutputsAndGradientsAreThoseOfPlainLibTorch) {
  const auto& inputs = Must(FindEncoder("features"))->inputs;
  Random random(1);
  Network network = ChoicesNetwork(inputs, {24, GetParam(), 9}, random);
  std::map<std::string, Tensor> plain;
  for (auto& [name, tensor] : network.tensors) {
    for (float& value : tensor.values) value = random.Uniform() - 0.45F;
    if (name.ends_with(".mean")) tensor.values[kIdleInput] = kIdleValue;
    plain[name] = ViewAsTensor(tensor.values, torch::kCPU)
                      .view(tensor.shape)
                      .clone()
                      .requires_grad_();
  }
  const CheckedGraph checked = Must(CheckGraph(network, inputs));
  const Batch batch = Decisions(checked, /*zeros=*/0.85F).batch;
  const auto layer = [&](const std::string& name, const Tensor& x) {
    const Tensor y = x.matmul(plain[name + ".weight"].t());
    return plain.contains(name + ".bias") ? y + plain[name + ".bias"] : y;
  };
  const auto first_layer = [&](const std::string& name, int column) {
    const Tensor bytes =
        ViewAsTensor(batch.columns()[column].bytes, torch::kCPU);
    return layer(name, (bytes.view({-1, 128}) - plain[name + ".mean"]) *
                           plain[name + ".scale"]);
  };
  const Tensor mix = layer("mix", first_layer("context", 0).relu());
  const Tensor joined =
      first_layer("choice", 1) +
      mix.index_select(0, ViewAsTensor(batch.owners(), torch::kCPU));
  const Tensor expected =
      layer("logit", layer("hidden", joined.relu()).relu()).view(-1);
  const Tensor weights = torch::linspace(-1, 2, batch.choices());
  expected.dot(weights).backward();

  const std::vector<Parameter> parameters =
      ParametersOf(network.graph, checked);
  ASSERT_EQ(parameters.size(), 8);
  const auto check = [&](const std::unique_ptr<CpuModel>& model) {
    const std::vector<float> gradient =
        GradientOf(*model, batch, expected, weights);
    for (const Parameter& parameter : parameters) {
      const Tensor wanted = 2 * plain[parameter.name].grad().view(-1);
      EXPECT_GT(wanted.abs().max().item<float>(), 0.01) << parameter.name;
      EXPECT_TRUE(torch::allclose(
          ViewAsTensor(parameter.In(std::span(gradient)), torch::kCPU), wanted,
          1e-3, 2e-3))
          << parameter.name;
      // Adam would blow up even a rounding error into a whole step.
      if (parameter.name == "choice.weight") {
        EXPECT_EQ(gradient[parameter.offset + kIdleInput], 0);
      }
    }
  };
  const LoadedNetwork loaded = {network, checked, inputs};
  check(Must(MakeAutogradModel(loaded, 1)));
  OnEachInstructionSet([&](InstructionSet set) {
    SCOPED_TRACE(static_cast<int>(set));
    check(MakeChoicesModel(loaded, 1));
  });
}

// Rows of random bytes, each with a third of the actions as its choices.
Batch TensorDecisions(const CheckedGraph& graph, const Encoder& encoder) {
  Random random(5);
  Batch batch(graph, encoder.inputs);
  std::vector<std::uint8_t> row(encoder.bytes);
  for (int decision = 0; decision < 29; ++decision) {
    for (std::uint8_t& byte : row) byte = random.Below(3);
    batch.AddDecision(row.data());
    for (int slot = 0; slot < 10; ++slot) {
      batch.AddChoice(row.data(), slot,
                      Action((decision * 10 + slot) % kActions));
    }
  }
  return batch;
}

LoadedNetwork Resnet(int depth, int width) {
  const auto& inputs = Must(FindEncoder("tensor"))->inputs;
  Random random(1);
  Network network =
      Must(ResnetNetwork(inputs, {depth, width, kActions}, random));
  for (auto& [name, tensor] : network.tensors) {
    if (tensor.shape.size() > 1) continue;
    for (float& bias : tensor.values) bias = random.Uniform() - 0.5F;
  }
  return {network, Must(CheckGraph(network, inputs)), inputs};
}

TEST(ResnetModelTest, OutputsAndGradientsAreThoseOfLibTorch) {
  for (const LoadedNetwork& loaded : {Resnet(1, 32), Resnet(3, 13)}) {
    const Batch batch =
        TensorDecisions(loaded.checked, *Must(FindEncoder("tensor")));
    const std::unique_ptr<CpuModel> autograd =
        Must(MakeAutogradModel(loaded, 1));
    std::vector<float> logits;
    Must(autograd->Predict(0, batch, logits));
    const Tensor expected = ViewAsTensor(logits, torch::kCPU);
    const Tensor weights = torch::linspace(-1, 2, batch.choices());
    const std::vector<float> wanted =
        GradientOf(*autograd, batch, expected, weights);
    OnEachInstructionSet([&](InstructionSet set) {
      SCOPED_TRACE(static_cast<int>(set));
      const std::unique_ptr<CpuModel> model = MakeResnetModel(loaded, 1);
      ASSERT_NE(model, nullptr);
      const std::vector<float> gradient =
          GradientOf(*model, batch, expected, weights);
      for (const Parameter& parameter :
           ParametersOf(loaded.network.graph, loaded.checked)) {
        const Tensor right =
            ViewAsTensor(parameter.In(std::span(wanted)), torch::kCPU);
        EXPECT_GT(right.abs().max().item<float>(), 0.01) << parameter.name;
        EXPECT_TRUE(torch::allclose(
            ViewAsTensor(parameter.In(std::span(gradient)), torch::kCPU), right,
            1e-3, 2e-3))
            << parameter.name;
      }
    });
  }
}

TEST(ResnetModelTest, LeavesAnAlteredGraphToLibTorch) {
  LoadedNetwork other_constant = Resnet(1, 8);
  Network& network = other_constant.network;
  network.tensors.at(network.graph.frozen[0]).values[0] = 1;
  EXPECT_EQ(MakeResnetModel(other_constant, 1), nullptr);

  LoadedNetwork other_node = Resnet(1, 8);
  std::ranges::find(other_node.network.graph.nodes, Op::kRelu, &Node::op)->op =
      Op::kTanh;
  EXPECT_EQ(MakeResnetModel(other_node, 1), nullptr);
}

}  // namespace
}  // namespace zimo
