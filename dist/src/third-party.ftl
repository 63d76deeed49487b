Third-party software in Isopath

The libraries below are in lib/, unchanged. The licence and notice files that each carries are copied to licenses/.
Sobol sequences use the direction numbers of Stephen Joe and Frances Y. Kuo, which come with Hipparchus. Their notice
is in LICENSE.txt, in the folder of hipparchus-core.
The exchanges' holidays were computed with exchange_calendars (Apache-2.0) and holidays (MIT): see docs/calendars.md.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.url??>
  ${library.url}
</#if>
<#list library.licenses as license>
  ${license.name}<#if license.url??>, ${license.url}</#if>
</#list>
</#list>
