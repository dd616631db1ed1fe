// Good inputs for each fuzz target, made by the engine so that none goes stale.

#ifndef ZIMO_TESTS_FUZZ_SEEDS_H_
#define ZIMO_TESTS_FUZZ_SEEDS_H_

#include <string>
#include <vector>

namespace zimo {

std::vector<std::string> NotationSeeds();
std::vector<std::string> RulesSeeds();
std::vector<std::string> SnapshotSeeds();
std::vector<std::string> ScriptSeeds();
std::vector<std::string> LogSeeds();
std::vector<std::string> FileSeeds();
std::vector<std::string> BotSeeds();

}  // namespace zimo

#endif  // ZIMO_TESTS_FUZZ_SEEDS_H_
