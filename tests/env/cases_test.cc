// The scripted hands and scored wins in cases/, whose answers come from a slow
// reference program. Each line has an `input` and what to `expect` of it.

#include <algorithm>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/status.h"
#include "base/text.h"
#include "env/query/hand_query_json.h"
#include "env/rules/official_fan.h"
#include "env/table/record.h"
#include "gtest/gtest.h"

namespace zimo {
namespace {

std::vector<Json> ReadCases(const std::string& name) {
  std::ifstream file("tests/env/cases/" + name + ".jsonl");
  std::vector<Json> cases;
  for (std::string line; std::getline(file, line);) {
    cases.push_back(Json::parse(line));
  }
  return cases;
}

// A step as "seat: actions", in an order that does not depend on the referee.
std::vector<std::string> StepTexts(const Json& steps) {
  std::vector<std::string> texts;
  for (const Json& step : steps) {
    auto legal = step.at("legal").get<std::vector<std::string>>();
    std::ranges::sort(legal);
    texts.push_back(Cat(step.at("seat").get<int>(), ": ", Join(legal, ", ")));
  }
  return texts;
}

void ExpectAnswers(const std::string& name,
                   StatusOr<Json> (*answer)(const Json&)) {
  const std::vector<Json> cases = ReadCases(name);
  ASSERT_FALSE(cases.empty());
  int line = 0;
  for (const Json& example : cases) {
    SCOPED_TRACE(Cat(name, ".jsonl:", ++line));
    const StatusOr<Json> got = answer(example.at("input"));
    EXPECT_TRUE(got.ok()) << got.status().message();
    if (!got.ok()) continue;
    for (const auto& [key, want] : example.at("expect").items()) {
      if (key == "steps") {
        EXPECT_EQ(StepTexts(got->at(key)), StepTexts(want));
      } else {
        EXPECT_EQ(PrintJson(got->at(key)), PrintJson(want)) << key;
      }
    }
  }
}

TEST(CasesTest, NingduHands) { ExpectAnswers("ningdu_hands", AnswerReplay); }
TEST(CasesTest, XianHands) { ExpectAnswers("xian_hands", AnswerReplay); }
TEST(CasesTest, HefeiHands) { ExpectAnswers("hefei_hands", AnswerReplay); }
TEST(CasesTest, SichuanHands) { ExpectAnswers("sichuan_hands", AnswerReplay); }
TEST(CasesTest, SichuanWins) { ExpectAnswers("sichuan_wins", AnswerScore); }
TEST(CasesTest, HongzhongHands) {
  ExpectAnswers("hongzhong_hands", AnswerReplay);
}
TEST(CasesTest, HongzhongWins) { ExpectAnswers("hongzhong_wins", AnswerScore); }
TEST(CasesTest, ShaanxiHands) { ExpectAnswers("shaanxi_hands", AnswerReplay); }
TEST(CasesTest, ShaanxiWins) { ExpectAnswers("shaanxi_wins", AnswerScore); }
// As the scorer of xelnagamiao/open_mahjong_unity values them.
TEST(CasesTest, NanchangWins) { ExpectAnswers("nanchang_wins", AnswerScore); }
// As yuygfgg/bloodflow_mahjong deals, referees and pays them.
TEST(CasesTest, XueliuHands) { ExpectAnswers("xueliu_hands", AnswerReplay); }
// As ailab-pku/PyMahjongGB values them. `covers` has each fan, as often as it
// scores.
TEST(CasesTest, McrWins) {
  ExpectAnswers("mcr_wins", AnswerScore);
  std::set<std::string> met;
  for (const Json& example : ReadCases("mcr_wins")) {
    if (example.at("expect").at("wins") == false) continue;
    const StatusOr<Json> answer = AnswerScore(example.at("input"));
    ASSERT_TRUE(answer.ok());
    std::multiset<std::string> labels;
    for (const Json& item : answer->at("items")) {
      const auto label = item.at("label").get<std::string>();
      const int each =
          std::ranges::find(kFanRows, label, &FanRow::label)->points;
      for (int left = item.at("value").get<int>(); left > 0; left -= each) {
        labels.insert(label);
      }
      met.insert(label);
    }
    EXPECT_EQ(labels, example.at("covers").get<std::multiset<std::string>>())
        << PrintJson(example);
  }
  EXPECT_EQ(met.size(), kFans);
}
TEST(CasesTest, XianWins) { ExpectAnswers("xian_wins", AnswerScore); }
TEST(CasesTest, HefeiWins) { ExpectAnswers("hefei_wins", AnswerScore); }

}  // namespace
}  // namespace zimo
