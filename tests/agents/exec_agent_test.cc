// What tests/cli/exec_test.py cannot see from outside the process.

#include "agents/exec_agent.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <string>

#include "env/notation.h"
#include "env/table/table.h"
#include "gtest/gtest.h"
#include "tests/support/must.h"
#include "tests/support/results.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

class ExecAgentTest : public testing::Test {
 protected:
  // Always legal for `table_`, and not what a failed agent plays.
  std::string Answer() const {
    return Cat(R"(echo '{"action":")", ActionText(drawn_), R"("}')");
  }
  Action Ask(const Agent& agent) {
    return agent.Decide(table_.view(), random_);
  }

  const Room& room_ = RoomOf("ningdu");
  Random random_{1};
  Table table_{room_, ShuffleDeal(room_, random_)};
  Action drawn_ = Action::Discard(table_.view().own().drawn);
};

// Configs, checkpoints and the web table all get their agents from these.
TEST_F(ExecAgentTest, TheRosterRefusesAProgram) {
  const std::string mark = testing::TempDir() + "ran";
  for (const std::string& name :
       {"exec:touch " + mark, "EXEC:touch " + mark + " @3"}) {
    EXPECT_TRUE(Refused(MakeAgent(name, room_.rules()), "not allowed here"));
    EXPECT_TRUE(Refused(FindBotFile(name, room_.rules()), "not allowed here"));
  }
  EXPECT_FALSE(std::filesystem::exists(mark));
}

TEST_F(ExecAgentTest, ADeadProgramRaisesNoSignalAndLeavesNoZombie) {
  std::signal(SIGPIPE, SIG_DFL);
  const auto agent = Must(MakeExecAgent("exec:exec <&-; " + Answer(), {}));
  EXPECT_EQ(Ask(*agent), drawn_);
  EXPECT_TRUE(IsOk(agent->status()));
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(table_.legal().Has(Ask(*agent)));
    EXPECT_NE(agent->status().message().find("status 0"), std::string::npos);
  }
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST_F(ExecAgentTest, AProgramThatNeverReadsCannotBlockUs) {
  const auto agent = Must(MakeExecAgent(
      Cat("exec:for i in $(seq 5000); do ", Answer(), "; done; sleep 600"),
      {.seconds = 1}));
  for (int i = 0; i < 5000; ++i) Ask(*agent);
  EXPECT_NE(agent->status().message().find("timed out"), std::string::npos);
}

TEST_F(ExecAgentTest, AProgramHasItsPipesEvenIfOurOwnStreamsAreClosed) {
  const pid_t copy = fork();
  if (copy == 0) {
    for (const int stream : {0, 1, 2}) close(stream);
    auto agent = Must(MakeExecAgent("exec:read _ && " + Answer(), {}));
    const bool worked = Ask(*agent) == drawn_ && agent->status().ok();
    agent.reset();
    _exit(worked ? 0 : 1);
  }
  int status = -1;
  waitpid(copy, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST_F(ExecAgentTest, AForkGetsItsOwnProgramAndSparesOurs) {
  // Each copy of the program answers only twice.
  auto agent = Must(MakeExecAgent(
      Cat("exec:for i in 1 2; do read _; ", Answer(), "; done"), {}));
  Ask(*agent);
  const pid_t copy = fork();
  if (copy == 0) {
    Ask(*agent);
    Ask(*agent);
    const bool worked = agent->status().ok();
    agent.reset();
    _exit(worked ? 0 : 1);
  }
  int status = -1;
  waitpid(copy, &status, 0);
  EXPECT_EQ(status, 0);
  Ask(*agent);
  EXPECT_TRUE(IsOk(agent->status()));
}

}  // namespace
}  // namespace zimo
