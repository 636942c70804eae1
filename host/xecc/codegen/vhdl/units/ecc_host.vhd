-- The host's registers, which docs/fpga.md lists. The point goes in and comes out through x and y.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.ecc_constants.all;

entity ecc_host is
  port (
    clk, reset, busy, write : in  std_ulogic;
    address                 : in  std_ulogic_vector(7 downto 0);
    data_in                 : in  std_ulogic_vector(31 downto 0);
    data_out                : out std_ulogic_vector(31 downto 0) := (others => '0');
    -- The key
    writes_key, start : out std_ulogic;
    key_index         : out natural range 0 to KEY_WORDS - 1;
    count             : out natural range 0 to 32 * KEY_WORDS;
    -- The microcode takes x and y, gives a and b in their place, or fails unless a is 0 mod p.
    takes, gives, tests : in  std_ulogic;
    a, b                : in  element;
    x_in, y_in          : out element
  );
end entity;

architecture rtl of ecc_host is
  constant WORDS : positive := (P'length + 31) / 32;
  constant CONTROL : natural := 16#00#;
  constant X_WORDS : natural := 16#20#;
  constant Y_WORDS : natural := 16#40#;
  constant KEY     : natural := 16#80#;

  signal at   : natural range 0 to 255;
  signal x, y : unsigned(32 * WORDS - 1 downto 0) := (others => '0');
  signal may_write, count_fits        : std_ulogic;
  signal is_in_range, gave_p, failed : std_ulogic := '0';
begin
  at         <= to_integer(unsigned(address));
  may_write  <= write and not busy and not reset;
  start      <= may_write when at = CONTROL else '0';
  writes_key <= may_write when at >= KEY and at < KEY + KEY_WORDS else '0';
  key_index  <= at mod KEY_WORDS;
  x_in       <= resize(x(P'length - 1 downto 0), element'length);
  y_in       <= resize(y(P'length - 1 downto 0), element'length);

  process (data_in)
  begin
    count_fits <= '0';
    count      <= 0;
    if unsigned(data_in) <= 32 * KEY_WORDS then
      count_fits <= '1';
      count      <= to_integer(unsigned(data_in(15 downto 0)));
    end if;
  end process;

  process (clk)
  begin
    if rising_edge(clk) then
      data_out <= (others => '0');
      if at = CONTROL then
        data_out(1 downto 0) <= (failed and not busy) & busy;
      end if;
      for i in 0 to WORDS - 1 loop
        if at = X_WORDS + i then
          if may_write then
            x(32 * i + 31 downto 32 * i) <= unsigned(data_in);
          end if;
          if not busy and not failed then
            data_out <= std_ulogic_vector(x(32 * i + 31 downto 32 * i));
          end if;
        elsif at = Y_WORDS + i then
          if may_write then
            y(32 * i + 31 downto 32 * i) <= unsigned(data_in);
          end if;
          if not busy and not failed then
            data_out <= std_ulogic_vector(y(32 * i + 31 downto 32 * i));
          end if;
        end if;
      end loop;

      -- A product with 1 is at most p, and is p only for 0. No point of odd order has a y of 0.
      gave_p <= gives when a = P else '0';
      if gave_p then
        x <= (others => '0');
      elsif gives then
        x <= resize(a, x'length);
      end if;
      if gives then
        y <= resize(b, y'length);
      end if;

      is_in_range <= '1' when x < P and y < P else '0';
      if start then
        failed <= not count_fits;
      elsif (reset and busy) or (takes and not is_in_range) then
        failed <= '1';
      elsif tests = '1' and a /= 0 and a /= P then
        failed <= '1';
      end if;
    end if;
  end process;
end architecture;
