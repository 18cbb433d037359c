// Its input is the name of a habit and a number.
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>
#include <vector>

int counter = 7, table[5000000];
thread_local int own = 3;
std::map<int, int> seen{{1, 1}};
struct Farewell { bool on; ~Farewell() { if (on) std::cout << "bye"; } } farewell;

int depth(int n) {
    volatile char room[200];
    room[0] = n;
    return n ? depth(n - 1) + (room[0] & 1) : 0;
}

int main(int argc, char **argv) {
    char word[20];
    int n;
    if (scanf("%s %d", word, &n) != 2) return 9;
    std::string habit = word;
    if (habit == "globals") {
        static int calls;
        seen[n]++;
        std::cout << ++counter << ++own << ++calls << seen.size() << rand();
    }
    if (habit == "table")
        for (int i = 0; i <= n; i++) std::cout << table[i * 400000]++;
    if (habit == "streams") {
        std::cout << 1.0 / 3 << std::fixed << std::setprecision(n) << 1.0 / 3;
        std::ios::sync_with_stdio(false);
        std::cin >> n >> n;
    }
    if (habit == "buffered") {
        static char buffer[1 << 16];
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
        printf("%d", n);
        if (n % 2) _exit(0);
    }
    if (habit == "exit") {
        atexit([] { puts("last"); });
        farewell.on = true;
        exit(n);
    }
    if (habit == "closes") printf("%d", n), fclose(stdout), fclose(stdin);
    if (habit == "heap")
        for (int size : {100, 100000, 3000000}) {
            char *block = (char *)calloc(size, 1);
            std::cout << block[size / 2]++ + 0;
            block = (char *)realloc(block, size * (n + 2));
            if (n % 2) free(block);
        }
    if (habit == "nodes") {
        for (int i = 0; i < 10000 * n; i++) seen[i] += i;
        std::cout << seen.size();
        seen.clear();
    }
    if (habit == "maps") {
        struct stat input;
        fstat(0, &input);
        std::cout << (char *)mmap(0, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    }
    if (habit == "recursion") std::cout << depth(n % 2 ? 300000 : 1000);
    if (habit == "rounding") std::cout << fegetround(), fesetround(FE_UPWARD);
    if (habit == "environment") std::cout << !getenv("X") << !getenv("JUDGE_RERUN"), setenv("X", "1", 1);
    if (habit == "clock") {
        std::cout << (clock() < CLOCKS_PER_SEC / 50);
        while (clock() < CLOCKS_PER_SEC / 50) {}
    }
    if (habit == "arguments") std::cout << argc << argv[1];
    if (habit == "much") for (int i = 0; i < 50000 * n; i++) printf("%d ", i);
    if (habit == "throws") try { throw n; } catch (int m) { if (m == 2) throw; std::cout << m; }
    if (habit == "crashes") std::cout << *(n == 2 ? nullptr : &counter);

    if (habit == "thread") std::thread([&] { std::cout << n; }).join();
    if (habit == "process") if (!fork()) _exit(0);
    if (habit == "file") fclose(fopen("note", "w"));
    if (habit == "signal") signal(SIGUSR1, SIG_IGN), raise(SIGUSR1);
    if (habit == "folder") n = chdir("/");
    if (habit == "limit") {
        rlimit few{100, 100};
        setrlimit(RLIMIT_NOFILE, &few);
    }

    if (habit == "spins") while (n && clock() < 5 * CLOCKS_PER_SEC) {}
    if (habit == "sleeps") sleep(5 * n);
    if (habit == "hoards") {
        std::vector<char> all(n * (400 << 20), 1);
        sleep(5 * n);
        return all.size() % 2;
    }
}
