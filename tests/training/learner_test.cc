// The arithmetic of learning against plain LibTorch, and the two learners
// against each other.

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "env/rules/rules_json.h"
#include "gtest/gtest.h"
#include "tests/training/second_device.h"
#include "tests/training/small_runs.h"
#include "torch/optim/adam.h"
#include "training/cpu/cpu_learner.h"
#include "training/cpu/optimizer.h"
#include "training/device/device_check.h"
#include "training/device/device_learner.h"
#include "training/first_checkpoint.h"
#include "training/losses/loss_gradients.h"
#include "training/networks/module_plan.h"
#include "training/networks/network_builder.h"
#include "training/torch/optimizer.h"
#include "training/torch/policy_loss.h"
#include "training/trainer.h"

namespace zimo {
namespace {

using torch::Tensor;

Tensor AsTensor(const std::vector<float>& floats) {
  return ViewAsTensor(floats, torch::kCPU).clone();
}

std::vector<float> AsFloats(const Tensor& tensor) {
  std::vector<float> floats(tensor.numel());
  CopyOut(tensor, floats.data());
  return floats;
}

constexpr std::int64_t kDecisions = 40;
constexpr std::int64_t kWithBarrier = 15;
constexpr std::int64_t kChoices = 3;

// The policy has moved so far that many ratios are clipped, on either side.
class LossTest : public testing::Test {
 protected:
  LossTest() {
    torch::manual_seed(1);
    played_ = torch::randn({kDecisions, kChoices}).softmax(1);
    logits_ =
        (played_.log() + 0.4 * torch::randn_like(played_)).requires_grad_();
    advantages_ = torch::randn_like(played_);
    td_errors_ = torch::randn({kDecisions});
    chosen_ = torch::arange(kDecisions).remainder(kChoices).unsqueeze(1);
    for (std::int64_t decision = 0; decision < kDecisions; ++decision) {
      minibatch_.policy.AddDecision(nullptr);
      for (int slot = 0; slot < kChoices; ++slot) {
        minibatch_.policy.AddChoice(nullptr, slot, Action(slot));
        places_.push_back(decision * kMaxChoices + slot);
        const auto probability = played_[decision][slot].item<float>();
        minibatch_.targets.push_back(
            {.probability = probability,
             .log_probability = std::log(probability),
             .advantage = advantages_[decision][slot].item<float>(),
             .td_error = slot == decision % kChoices
                             ? td_errors_[decision].item<float>()
                             : 0,
             .barrier_weight = decision < kWithBarrier ? 1.0F / kChoices : 0});
      }
    }
  }

  // On either kind of number, ours must be the plain loss, with its gradient.
  Losses ExpectLoss(const Tensor& plain, const Objective& objective) {
    const Tensor entropy = -(logits_.softmax(1) * logits_.log_softmax(1)).sum();
    const Tensor barrier =
        -logits_.log_softmax(1).slice(0, 0, kWithBarrier).mean(1).sum();
    const auto gradient_of = [&](const Tensor& loss) {
      logits_.mutable_grad().reset();
      loss.backward();
      return logits_.grad().view(-1);
    };
    const Tensor expected =
        gradient_of(plain - objective.entropy_weight * entropy +
                    objective.log_barrier_weight * barrier);
    const auto kl = (played_ * (played_.log() - logits_.log_softmax(1)))
                        .sum()
                        .item<float>();
    MinibatchView view = {};
    view.policy = ViewOf(minibatch_.policy);
    view.policy.places = places_;
    view.targets = minibatch_.targets;
    const PolicyTerms<Tensor> terms =
        PolicyTermsOf(logits_.view(-1), view, Delivery(torch::kCPU), objective);
    EXPECT_TRUE(torch::allclose(gradient_of(terms.descended.sum()), expected,
                                1e-4, 1e-5));
    EXPECT_NEAR(terms.loss.sum().item<float>(), plain.item<float>(), 1e-3);
    EXPECT_NEAR(terms.kl.sum().item<float>(), kl, 1e-3);

    std::vector<float> gradient = AsFloats(logits_);
    const Losses losses =
        DifferentiatePolicyLoss(minibatch_, objective, gradient);
    EXPECT_TRUE(torch::allclose(AsTensor(gradient), expected, 1e-4, 1e-5));
    EXPECT_NEAR(losses.policy, plain.item<float>(), 1e-3);
    EXPECT_NEAR(losses.entropy, entropy.item<float>(), 1e-3);
    EXPECT_NEAR(losses.kl, kl, 1e-3);
    EXPECT_NEAR(losses.clipped, terms.clipped.sum().item<float>(), 1e-3);
    return losses;
  }

  Tensor played_, logits_, advantages_, td_errors_, chosen_;
  Minibatch minibatch_;
  std::vector<std::int64_t> places_;
};

TEST_F(LossTest, PpoIsThePlainFormula) {
  const Tensor policy = logits_.softmax(1);
  const Tensor ratio = (policy / played_).gather(1, chosen_).view(-1);
  ASSERT_GT((ratio > 1.2).sum().item<int>(), 3);
  ASSERT_GT((ratio < 0.8).sum().item<int>(), 3);
  const Tensor surrogate =
      torch::minimum(ratio * td_errors_, ratio.clamp(0.8, 1.2) * td_errors_);
  const Losses losses =
      ExpectLoss(-(policy * advantages_).sum() - 0.5 * surrogate.sum(),
                 {.clip = 0.2F,
                  .td_error_weight = 0.5F,
                  .entropy_weight = 0.3F,
                  .log_barrier_weight = 0.2F});
  const Tensor is_clipped = (policy / played_ - 1).abs() > 0.2;
  EXPECT_NEAR(losses.clipped, (played_ * is_clipped).sum().item<float>(), 1e-3);
}

TEST_F(LossTest, ImitationIsTheCrossEntropy) {
  ExpectLoss(at::cross_entropy_loss(logits_, played_, {}, at::Reduction::Sum),
             {.policy_loss = PolicyLoss::kImitation});
}

// Both optimizers, on parameters that start at zero.
struct Optimizers {
  explicit Optimizers(const std::vector<Parameter>& parameters)
      : parameters(parameters),
        cpu_weights(parameters.back().offset + parameters.back().size),
        cpu{0, cpu_weights, cpu_weights},
        device_weights(AsTensor(cpu_weights)),
        device({0, cpu_weights, cpu_weights}, Matrices(), torch::kCPU) {}

  std::vector<ModulePlan::Matrix> Matrices() const {
    std::vector<ModulePlan::Matrix> matrices;
    for (const Parameter& parameter : parameters) {
      const std::int64_t rows = parameter.matrix_rows;
      if (rows == 0) continue;
      matrices.push_back({parameter.offset, rows, parameter.size / rows});
    }
    return matrices;
  }

  void Step(const Tensor& gradient, float learning_rate) {
    ++cpu.steps;
    std::vector<float> scratch;
    for (const Parameter& parameter : parameters) {
      cpu.Step(parameter,
               {.learning_rate = learning_rate, .gradient_scale = 0.5},
               AsFloats(2 * gradient), cpu_weights, scratch);
    }
    device.Step(device_weights, gradient.view(-1), learning_rate);
  }

  std::vector<Parameter> parameters;
  std::vector<float> cpu_weights;
  CpuOptimizer cpu;
  Tensor device_weights;
  DeviceOptimizer device;
};

TEST(OptimizerTest, AVectorMovesAsWithLibTorchsAdam) {
  torch::manual_seed(2);
  Optimizers ours({{"bias", 0, 50}});
  Tensor plain = torch::zeros({50});
  torch::optim::Adam adam({plain},
                          torch::optim::AdamOptions(0.01).betas({0.95, 0.999}));
  for (int step = 0; step < 30; ++step) {
    plain.mutable_grad() = torch::randn({50}) * torch::logspace(-4, 1, 50);
    adam.step();
    ours.Step(plain.grad(), 0.01F);
  }
  EXPECT_TRUE(torch::allclose(AsTensor(ours.cpu_weights), plain, 1e-3, 1e-5));
  EXPECT_TRUE(torch::allclose(ours.device_weights, plain, 1e-3, 1e-5));
}

TEST(OptimizerTest, AMatrixMovesAlongItsMomentumsSingularVectors) {
  torch::manual_seed(3);
  for (const std::int64_t rows : {12, 40}) {
    Optimizers ours({{"weight", 0, 480, rows}});
    Tensor expected = torch::zeros({rows, 480 / rows});
    Tensor momentum = expected.clone();
    for (int step = 0; step < 3; ++step) {
      const Tensor gradient = torch::randn_like(expected);
      ours.Step(gradient, 0.1F);
      momentum = 0.95 * momentum + 0.05 * gradient;
      auto [left, values, right] =
          at::linalg_svd(0.95 * momentum + 0.05 * gradient, false);
      values /= values.norm();
      for (int round = 0; round < 5; ++round) {
        values =
            3.4445 * values - 4.775 * values.pow(3) + 2.0315 * values.pow(5);
      }
      EXPECT_LT((values - 1).abs().max().item<float>(), 0.35);
      expected -= 0.1 * 0.2 * std::sqrt(40) * (left * values).mm(right);
    }
    for (const Tensor& weights :
         {AsTensor(ours.cpu_weights), ours.device_weights}) {
      EXPECT_TRUE(torch::allclose(weights, expected.view(-1), 1e-3, 1e-4));
    }
  }
}

TEST(OptimizerTest, MatricesOfSeveralShapesMoveAsEachWouldAlone) {
  torch::manual_seed(4);
  Optimizers ours({{"wide", 0, 480, 12},
                   {"bias", 480, 20},
                   {"tall", 500, 300, 100},
                   {"large", 800, 7000, 70}});
  for (int step = 0; step < 3; ++step) {
    ours.Step(torch::randn({7800}) * torch::logspace(1, -2, 7800), 0.1F);
  }
  EXPECT_TRUE(torch::allclose(ours.device_weights, AsTensor(ours.cpu_weights),
                              1e-3, 1e-4));
}

class EveryLearner : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(
    , EveryLearner,
    testing::Values("", "rules: 'sichuan' ppo { epochs: 2 }",
                    "init: 'pretrained' threads: 3",
                    "tables: 1 opponents { share: 1 agents: 'greedy' }",
                    "teacher { agent: 'pretrained' }",
                    "anchor { bot: 'pretrained' } opponents { share: 0.6 "
                    "agents: ['pretrained@2', 'random', 'general@sample'] }",
                    Cat(kSmallResnet, "teacher { agent: 'greedy' }")));

TEST_P(EveryLearner, TheDevicesLearnsWhatTheCpusDoes) {
  for (const char* device : {"cpu", kSecondDevice}) {
    SCOPED_TRACE(device);
    const auto [cpu, other, gradient_difference] =
        Must(CompareLearners(SmallConfig(GetParam()), device));
    EXPECT_EQ(other.decisions, cpu.decisions);
    EXPECT_EQ(other.learnable, cpu.learnable);
    EXPECT_NEAR(other.value, cpu.value, 0.01 * cpu.value);
    EXPECT_NEAR(other.entropy, cpu.entropy, 0.01 * cpu.entropy);
    EXPECT_NEAR(other.critic_gradient_norm, cpu.critic_gradient_norm,
                0.02 * cpu.critic_gradient_norm);
    EXPECT_LT(gradient_difference, kMostGradientDifference);
  }
}

TEST(LearnerTest, Bf16GivesNearlyTheSameGradient) {
  for (const std::string_view network : {std::string_view(), kSmallResnet}) {
    // With a teacher, rounding cannot change which hands are played.
    const TrainConfig config = SmallConfig(
        Cat(network, "teacher { agent: 'greedy' } ppo { learning_rate: 0 }"));
    const double exact =
        Must(CompareLearners(config, "cpu")).gradient_difference;
    const double rounded =
        Must(CompareLearners(config, "cpu", "bf16")).gradient_difference;
    EXPECT_GT(rounded, 10 * exact) << network;
    EXPECT_LT(rounded, 0.1) << network;
  }
}

TEST(LearnerTest, TheDeviceSupervisesHeadsAsTheCpuDoes) {
  Random random;
  BotFile bot = {RoomFamily(Must(ParseRules("ningdu:players=3"))),
                 Must(FindEncoder("tensor")),
                 {}};
  NetworkBuilder net(bot.encoder->inputs, random);
  const auto trunk = net.Relu(net.Linear(net.Flatten("observation"), 8));
  const int actions = ActionCount(bot.rooms.base());
  const std::array<std::string, kHeads> heads = {
      net.Linear(trunk, actions), net.Linear(trunk, kOpponents * kKinds, 0),
      net.Linear(trunk, kOpponents * kKinds)};
  bot.network = Must(net.Finish(net.Linear(trunk, actions)));
  bot.network.graph.heads = heads;
  const std::string path = testing::TempDir() + "/heads.zimo";
  Must(WriteFile(path, SerializeBotFile(bot)));

  const auto [cpu, other, gradient_difference] = Must(CompareLearners(
      SmallConfig(Cat("rules: 'ningdu:players=3' init: '", path, "' ",
                      "heads { points: 0.5 waits: 1 tiles: 0.1 } ",
                      "ppo { critic_warmup_updates: 0 learning_rate: 0 }")),
      kSecondDevice));
  for (int head = 0; head < kHeads; ++head) {
    EXPECT_GT(cpu.heads[head], 0) << head;
    EXPECT_NEAR(other.heads[head], cpu.heads[head], 0.01 * cpu.heads[head]);
  }
  // Logits of 0 are even odds on every kind, and the empty seat does not count.
  EXPECT_NEAR(cpu.heads[kWaitsHead] / cpu.decisions, kKinds * std::log(2),
              1e-3);
  EXPECT_LT(gradient_difference, kMostGradientDifference);
}

TEST(SecondDeviceTest, RefusesATensorThatWasLeftOnTheCpu) {
  const Tensor left = torch::arange(3);
  const Tensor sent = left.to(kSecondDevice);
  EXPECT_TRUE((sent + sent).cpu().equal(2 * left));
  EXPECT_THROW(sent + left, c10::Error);
  EXPECT_THROW(sent.index_select(0, left), c10::Error);
  EXPECT_THROW(torch::cat({left, sent}), c10::Error);
}

TEST(LearnerTest, BothRefuseALossThatIsNotFinite) {
  const proto::Checkpoint start =
      Must(FirstCheckpoint(SmallConfig("ppo { learning_rate: 1e30 }")));
  ProcessGroup alone;
  for (const auto make_learner : {MakeCpuLearner, MakeDeviceLearner}) {
    EXPECT_EQ(Must(Trainer::Create(start, alone, make_learner))
                  ->Update(0)
                  .status()
                  .message(),
              "the loss is not finite");
  }
}

}  // namespace
}  // namespace zimo
