MEMORY {
    flash (rx) : ORIGIN = 0x80000, LENGTH = 512K
    ram (rw) : ORIGIN = 0x20070000, LENGTH = 96K
}
ENTRY(_start)
SECTIONS {
    .text : {
        KEEP(*(.vectors))
        *(.text*)
        *(.rodata*)
        . = ALIGN(4);
        _constructors = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array))
        _constructors_end = .;
    } > flash
    .data : { _data = .; *(.data*) . = ALIGN(4); _data_end = .; } > ram AT > flash
    .bss : { *(.bss*) *(COMMON) . = ALIGN(4); _end = .; } > ram
    _data_in_flash = LOADADDR(.data);
    _stack_top = ORIGIN(ram) + LENGTH(ram);
    /DISCARD/ : { *(.ARM.exidx*) }
}
