// Each command lives in a file of its own name.

#ifndef ZIMO_CLI_COMMANDS_H_
#define ZIMO_CLI_COMMANDS_H_

#include <memory>

#include "cli/command.h"

namespace zimo {

std::unique_ptr<Command> MakeAnalyzeCommand();
std::unique_ptr<Command> MakeAuditCommand();
std::unique_ptr<Command> MakeBenchCommand();
std::unique_ptr<Command> MakeBotzoneCommand();
std::unique_ptr<Command> MakeEconomyCommand();
std::unique_ptr<Command> MakeEvalCommand();
std::unique_ptr<Command> MakeExportCommand();
std::unique_ptr<Command> MakeHintCommand();
std::unique_ptr<Command> MakePlayCommand();
std::unique_ptr<Command> MakeReplayCommand();
std::unique_ptr<Command> MakeReportCommand();
std::unique_ptr<Command> MakeRulesCommand();
std::unique_ptr<Command> MakeScoreCommand();
std::unique_ptr<Command> MakeServeCommand();
std::unique_ptr<Command> MakeSimulateCommand();
std::unique_ptr<Command> MakeSoakCommand();

}  // namespace zimo

#endif  // ZIMO_CLI_COMMANDS_H_
