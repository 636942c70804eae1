-- The field elements: two reads and one write on each clock. A word is there one clock after
-- `read`. The microcode never reads a word on the clock that writes it, and never writes over the
-- curve's constants, which come with the FPGA's configuration.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_constants.all;

entity ecc_ram is
  port (
    clk, read, write                : in  std_ulogic;
    address_a, address_b, address_r : in  ram_address;
    r                               : in  element;
    a, b                            : out element := (others => '0')
  );
end entity;

architecture rtl of ecc_ram is
  signal words : ram_contents := RAM_AT_START;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      if read then
        a <= words(address_a);
        b <= words(address_b);
      end if;
      if write then
        words(address_r) <= r;
      end if;
    end if;
  end process;
end architecture;
