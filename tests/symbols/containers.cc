// Spends its time in many template functions, some of them overloaded.
#include <map>
#include <string>

int main()
{
    std::map<std::string, int> counts;
    for (unsigned i = 0; i < 200000; i++)
        counts[std::to_string(i * 2654435761U % 5000)]++;
    return counts.empty();
}
