# lib_ecc in an ordinary avr-gcc build. It needs no Python.
LIB = ../../lib_ecc
OUTPUT = node.elf
FOLDERS = $(addprefix $(LIB)/src/,arch/avr arch/avr/generated arch/portable curve field generated hash protocol \
    study study/generated study/avr/generated)
SOURCES = $(wildcard $(FOLDERS:=/*.c) $(FOLDERS:=/*.S))
INCLUDES = . $(LIB)/api $(LIB)/src $(LIB)/src/arch $(FOLDERS)
FLAGS = -mmcu=atmega128 -std=c99 -Os -Wall -Wextra -ffunction-sections -fdata-sections -Wl,--gc-sections
FLAGS += -fno-tree-switch-conversion # which would make tables in SRAM

$(OUTPUT): main.c ../sensor_gateway/handshake.h $(SOURCES)
	avr-gcc $(FLAGS) $(INCLUDES:%=-I%) main.c $(SOURCES) -o "$@"
