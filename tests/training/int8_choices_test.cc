#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/wide_code.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "training/cpu/cpu_model.h"
#include "training/networks/choices.h"

namespace zimo {
namespace {

// A network whose inputs have many spreads, as real ones do.
class Int8ChoicesTest : public testing::TestWithParam<int> {
 protected:
  static constexpr int kContextBytes = 20;

  static int RangeOf(std::size_t input) { return 1 << (input % 9); }

  std::unique_ptr<CpuModel> Model(ChoicesWidths widths) {
    Network network = ChoicesNetwork(inputs_, widths, random_);
    for (float& weight : network.tensors["logit.weight"].values) {
      weight = random_.Uniform() - 0.5F;
    }
    for (const std::string layer : {"context", "choice"}) {
      std::vector<float>& means = network.tensors[layer + ".mean"].values;
      for (std::size_t input = 0; input < means.size(); ++input) {
        const auto range = static_cast<float>(RangeOf(input));
        means[input] = (range - 1) / 2;
        network.tensors[layer + ".scale"].values[input] = 3 / range;
      }
    }
    const CheckedGraph checked = Must(CheckGraph(network, inputs_));
    batch_ = Batch(checked, inputs_);
    parameters_ = ParametersOf(network.graph, checked);
    return MakeChoicesModel({network, checked, inputs_}, 1);
  }

  // Each decision's last choice repeats its first.
  void Deal(int largest_byte) {
    batch_.Clear();
    std::vector<std::uint8_t> row(kContextBytes + 8 * GetParam());
    for (int decision = 0; decision < 41; ++decision) {
      for (std::size_t at = 0; at < row.size(); ++at) {
        const std::size_t input =
            at < kContextBytes ? at : (at - kContextBytes) % GetParam();
        row[at] = random_.Below(std::min(RangeOf(input), largest_byte + 1));
      }
      batch_.AddDecision(row.data());
      for (int slot = 0; slot <= decision % 8; ++slot) {
        batch_.AddChoice(row.data(), slot, Action(slot));
      }
      batch_.AddChoice(row.data(), 0, Action::Pass());
    }
  }

  // As a share of the spread of the exact outputs.
  double ErrorOf(CpuModel& model) {
    std::vector<float> exact;
    Must(model.Predict(0, batch_, exact));
    Must(model.Estimate(0, batch_, estimates_));
    double errors = 0;
    double steps = 0;
    for (std::size_t i = 1; i < exact.size(); ++i) {
      errors += std::pow(estimates_.at(i) - exact[i], 2);
      steps += std::pow(exact[i] - exact[i - 1], 2) / 2;
    }
    return std::sqrt(errors / steps);
  }

  const std::vector<EncoderInput> inputs_ = {
      {"context", 0, {kContextBytes}},
      {"choice", kContextBytes, {GetParam()}, /*per_choice=*/true}};
  Random random_;
  Batch batch_;
  std::vector<Parameter> parameters_;
  std::vector<float> estimates_;
};
// A choice's bytes: whole vectors, and an odd number.
INSTANTIATE_TEST_SUITE_P(, Int8ChoicesTest, testing::Values(64, 147));

TEST_P(Int8ChoicesTest, StaysCloseAsInputsGrowAndWeightsChange) {
  const std::unique_ptr<CpuModel> model = Model({16, 64, 32});
  Deal(/*largest_byte=*/3);
  EXPECT_LT(ErrorOf(*model), 0.05);
  Deal(/*largest_byte=*/255);
  EXPECT_LT(ErrorOf(*model), 0.05);
  EXPECT_EQ(ErrorOf(*model) > 0, CanUse(InstructionSet::kAvx2));

  for (float& weight : model->weights()) weight *= -3;
  for (const Parameter& parameter : parameters_) model->NoteChange(parameter);
  EXPECT_LT(ErrorOf(*model), 0.05);
}

TEST_P(Int8ChoicesTest, RatesLikeChoicesExactlyAlike) {
  if (!CanUse(InstructionSet::kAvx2)) GTEST_SKIP() << "it needs AVX2";
  const std::unique_ptr<CpuModel> model = Model({16, 32, 16});
  Deal(/*largest_byte=*/255);
  EXPECT_LT(ErrorOf(*model), 0.05);
  for (std::int64_t decision = 0; decision < batch_.decisions(); ++decision) {
    EXPECT_EQ(estimates_[batch_.FirstChoice(decision)],
              estimates_[batch_.FirstChoice(decision + 1) - 1]);
  }
}

TEST_P(Int8ChoicesTest, LeavesOtherWidthsToFloats) {
  const std::unique_ptr<CpuModel> model = Model({16, 40, 9});
  Deal(/*largest_byte=*/255);
  EXPECT_EQ(ErrorOf(*model), 0);
}

}  // namespace

}  // namespace zimo
