// The macros that NVRTC defines by itself, and hipRTC does not.
#if defined(__HIPCC_RTC__) && !defined(NULL)
#define NULL __null
#endif
#if defined(__HIPCC_RTC__) && !defined(assert)
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif
#endif
