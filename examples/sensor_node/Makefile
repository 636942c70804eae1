# lib_ecc in an ordinary gcc build. It needs no Python. For the Arduino Due: make CHIP=cortex-m3
CHIP = atmega128
LIB = ../../lib_ecc
OUTPUT = node.elf

ifeq ($(CHIP),atmega128)
GCC = avr-gcc -mmcu=atmega128
GCC += -fno-tree-switch-conversion # which would make tables in SRAM
PORT = arch/avr arch/avr/generated study/avr/generated
else ifeq ($(CHIP),cortex-m3)
# Any start-up code and linker script for your chip will do. These are those of `xecc build`.
RUNTIME = ../../host/xecc/chips/armv7m/runtime
GCC = arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -nostartfiles -T $(RUNTIME)/sam3x8e.ld $(RUNTIME)/start.c
PORT = arch/armv7m arch/armv7m/generated
else
$(error CHIP must be atmega128 or cortex-m3)
endif

FOLDERS = $(addprefix $(LIB)/src/,$(PORT) arch/portable curve field generated hash protocol study study/generated)
SOURCES = $(wildcard $(FOLDERS:=/*.c) $(FOLDERS:=/*.S))
INCLUDES = . $(LIB)/api $(LIB)/src $(LIB)/src/arch $(FOLDERS)
FLAGS = -std=c99 -Os -Wall -Wextra -ffunction-sections -fdata-sections -Wl,--gc-sections

# It is built every time, since the chip may have changed.
.PHONY: $(OUTPUT)
$(OUTPUT):
	$(GCC) $(FLAGS) $(INCLUDES:%=-I%) main.c $(SOURCES) -o "$@"
